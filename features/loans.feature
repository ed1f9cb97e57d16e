Feature: Managing my loans

  Background:
    Given a screen reader is running
    And I am on "/loans"

  # Orca 43 says no selected state for a tab (formatting.py).
  @known-issue-on:orca
  Scenario: Arrow keys move between the tabs
    When I tab to the "Current" tab
    And I press "Right"
    Then the announcement should include "Past, tab, selected"
    When I move through the page
    Then the announcement should include "Wheelbarrow"
    And the announcement should not include "due on Saturday"

  Scenario: A renewal is confirmed
    When I activate the "Renew the step ladder" button
    Then "Renewed for one more week" should be announced

  @virtual @guidepup-virtual
  Scenario: A refusal interrupts
    When I activate the "Renew the step ladder" button
    And I activate the current item
    Then "A loan can be renewed only once" should be announced assertively

  # Orca 43 moves into a native modal dialog without naming it (onFocusedChanged in scripts/web/script.py).
  @known-issue-on:orca
  Scenario: A return asks first, in a dialog that holds the reader
    When I activate the "Return the step ladder" button
    Then the announcement should include "Confirm the return, dialog"
    And the announcement should include "Someone else may borrow it at once"
    And focus should be on the "Yes, return it" button
    When I move through the page
    Then the announcement should not include "Catalogue"

  Scenario: Escape goes back to where I was
    When I activate the "Return the step ladder" button
    And I press "Escape"
    Then focus should be on the "Return the step ladder" button

  Scenario: Focus has somewhere to go when the loan is gone
    When I activate the "Return the step ladder" button
    And I activate the "Yes, return it" button
    Then focus should not be lost
    And the announcement should include "On loan to you"

  Scenario: The dialog has two stops, and agreeing comes first
    When I activate the "Return the step ladder" button
    Then the tab order should be:
      | Yes, return it, button |
      | Keep it, button        |
