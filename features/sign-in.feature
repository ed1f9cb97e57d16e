Feature: Signing in

  Background:
    Given a screen reader is running
    And I am on "/sign-in"

  Scenario Outline: Each field says what it is for
    When I move the cursor to the "<label>" field
    Then the announcement should include "<label>"
    And the announcement should include "required"

    Examples:
      | label         |
      | Email address |

    # Orca 43 does not say that a password field is required (formatting.py).
    @known-issue-on:orca
    Examples:
      | label    |
      | Password |

  Scenario: The keyboard goes through the form in order
    When I tab through the page
    Then I should hear, in order:
      | Email address   |
      | Password        |
      | Remember me     |
      | Sign in, button |

  Scenario: The checkbox says when it is ticked
    When I tab to the "Remember me" checkbox
    Then the announcement should include "not checked"
    When I press "Space"
    Then the announcement should include "checked"

  Scenario: An empty form is explained in a summary
    When I activate the "Sign in" button
    Then the announcement should include "There is a problem"
    And the error summary should list "Enter your email address"
    And the error summary should list "Enter your password"
    When I press "Tab"
    Then focus should be on the "Enter your email address" link

  # Orca 43 does not say that a password field is invalid (formatting.py).
  @known-issue-on:orca
  Scenario: A link in the summary leads to its field and its error
    When I activate the "Sign in" button
    And I activate the "Enter your password" link
    Then focus should be on the "Password" field
    And the announcement should include "invalid"
    And the announcement should include "Error: Enter your password"

  Scenario: Signing in leads to my loans
    When I type "member@example.com" into the "Email address" field
    And I type "spirit-level-9" into the "Password" field
    And I activate the "Sign in" button
    Then the announcement should include "Your loans - Tool library"
