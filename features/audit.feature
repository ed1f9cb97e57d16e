Feature: Auditing the site

  Scenario Outline: Each page passes the audit
    Given I am on "<page>"
    Then the page should pass the screen reader audit
    And there should be 1 level 1 heading

    Examples:
      | page       |
      | /          |
      | /catalogue |
      | /loans     |
      | /sign-in   |

  @virtual
  Scenario: The loans page says what each of its controls does
    Given I am on "/loans"
    Then every control should announce what it does

  Scenario: The form is still sound with its errors showing
    Given I am on "/sign-in"
    When I activate the "Sign in" button
    Then every field should have a name
    And every link should make sense out of context
    And every control should be reachable by keyboard

  Scenario: The dialog holds focus, but does not trap it
    Given I am on "/loans"
    When I activate the "Return the step ladder" button
    Then focus should stay inside the "Confirm the return" dialog
    And there should be no keyboard trap

  @virtual
  Scenario: The home page is in English, apart from its marked proverb
    Given I am on "/"
    Then the page should be announced in English
