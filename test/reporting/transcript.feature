Feature: The report, as a screen reader user meets it

  Scenario Outline: The <report> report passes the audit
    Given I am on "/<report>"
    Then the page should pass the screen reader audit
    And there should be 1 level 1 heading

    Examples:
      | report     |
      | failing    |
      | passing    |
      | comparison |

  Scenario: The verdict comes first, and then the failures
    Given I am on "/failing"
    Then the announcement should include "2 of 4 scenarios failed"
    When I move the cursor to the next level 3 heading
    Then the announcement should include "Failed"
    And the announcement should include "Signing in"

  Scenario: A failed step says so, with what was expected and heard
    Given I am on "/failing"
    When I move through the page
    Then I should hear, in order:
      | Passed                |
      | I look                |
      | Saved                 |
      | live region, polite   |
      | Failed                |
      | I judge               |
      | Heard the wrong thing |
      | To hear "Sent"        |
      | It is hidden          |
      | Could not test        |

  Scenario: A passed scenario unfolds
    Given I am on "/passing"
    When I tab to the "1 step of Browsing" button
    Then the announcement should include "collapsed"
    When I press "Enter"
    Then the announcement should include "expanded"

  Scenario: A search says how much it found
    Given I am on "/failing"
    When I type "browsing" into the "Search steps and speech" field
    Then "Showing 1 of 4 scenarios" should be announced

  Scenario: A count leads to its scenarios
    Given I am on "/failing"
    When I activate the "1 Could not test" link
    Then "Could not test" should be announced
    And "Showing 1 of 4 scenarios" should be announced

  Scenario: Copying a failure is confirmed
    Given I am on "/failing"
    When I activate the "Copy failure of Paying" button
    Then "Copied" should be announced

  Scenario: A comparison opens with what changed
    Given I am on "/comparison"
    When I move the cursor to the next level 2 heading
    Then the announcement should include "What changed"
    When I move the cursor to the next link
    Then the announcement should include "Signing in"
    When I activate the current item
    Then "Now fails" should be announced
