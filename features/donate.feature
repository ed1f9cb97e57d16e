Feature: Giving a tool

  Background:
    Given a screen reader is running
    And I am on "/donate"

  Scenario: The headings outline the page
    Then the headings should be:
      | 1 | Give a tool  |
      | 2 | Your offers  |
      | 2 | Handing over |

  Scenario: An offer is withdrawn from its own row, without chatter
    When I activate the "Withdraw" button in the "Spirit level" row
    Then "Spirit level withdrawn" should be announced
    And there should be at most 2 announcements
    And focus should be on the "Your offers" heading

  Scenario: The first offer is withdrawn
    When I activate the 1st "Withdraw" button
    Then "Garden fork withdrawn" should be announced

  Scenario: The day is confirmed
    When I type "2031-03-15" into the "Day you can come" field
    Then "We will expect you on a Saturday" should be announced

  Scenario: A photo is confirmed
    When I attach "site/map.svg" to the "Photo" field
    Then "map.svg added" should be announced
