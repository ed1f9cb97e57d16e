Feature: Finding a tool

  Background:
    Given a screen reader is running
    And I am on "/catalogue"

  Scenario: A search says how many tools it found
    When I type "saw" into the "Tool name" field
    And I activate the "Search" button
    Then "2 tools found" should be announced once
    And focus should be on the "Search" button

  @virtual @guidepup-virtual
  Scenario: The count does not interrupt
    When I choose "Garden" from the "Kind of work" field
    And I activate the "Search" button
    Then "1 tool found" should be announced politely

  Scenario: Tools that do not match are not read
    When I type "saw" into the "Tool name" field
    And I activate the "Search" button
    And I move through the page
    Then the announcement should include "Hand saw"
    And the announcement should not include "Hedge trimmer"

  Scenario: The days are one group
    When I tab to the "Wednesday" radio button
    Then the announcement should include "Collection day"
    When I move the cursor to the "Saturday" radio button
    Then the announcement should include "Saturday, radio button, not checked"

  @virtual
  Scenario: An arrow key chooses the next day
    When I tab to the "Wednesday" radio button
    And I press "Down"
    Then the announcement should include "Saturday, radio button, checked"

  Scenario: The reminder says whether it is on
    When I move the cursor to the "Remind me" button
    Then the announcement should include "not pressed"
    When I activate the current item
    Then the announcement should include "pressed"

  Scenario: The terms say whether they are open
    When I move the cursor to the "Borrowing terms" button
    Then the announcement should include "collapsed"
    When I activate the current item
    Then the announcement should include "expanded"
    When I move the cursor to the next item
    Then the announcement should include "Bring each tool back clean"

  Scenario: One day is chosen to begin with
    Then the "Wednesday" radio button should be announced as "checked"
    And the "Saturday" radio button should be announced as "not checked"
