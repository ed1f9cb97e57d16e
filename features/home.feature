Feature: Reading the home page

  Background:
    Given a screen reader is running
    And I am on "/"

  Scenario: The title says where I am
    Then the announcement should include "Home - Tool library"

  Scenario: The headings give an outline
    When I move through the page
    Then the first heading announced should include "heading level 1, Borrow a tool"
    And no heading level should be skipped
    And I should hear, in order:
      | heading level 2, Opening hours |
      | heading level 2, Finding us    |
      | heading level 3, By bus        |

  # Orca 43 does not read aria-current.
  @known-issue-on:orca
  Scenario: The navigation marks the page that I am on
    When I move the cursor to the "Site" landmark
    And I move the cursor to the "Home" link
    Then the announcement should include "current page"

  Scenario: The skip link passes over the navigation
    When I activate the "Skip to content" link
    And I move the cursor to the next link
    Then the announcement should include "Browse the catalogue"

  Scenario: The map has a text alternative
    When I move the cursor to the next image
    Then the announcement should include "the green shed at the crossroads"

  Scenario: Directions come in order
    When I move through the page
    Then I should hear, in order:
      | Take the number 12 |
      | Walk north         |

  Scenario: An answer is heard only once it is opened
    When I move through the page
    Then the announcement should not include "at the side door"
    When I activate the "Is there a ramp?" button
    Then the announcement should include "expanded"
    When I move the cursor to the next item
    Then the announcement should include "at the side door"

  @virtual @orca @nvda
  Scenario: An opening time comes with its headers
    When I move the cursor to "16:00"
    And I move the cursor to the cell on the right
    Then the announcement should include "Closes"
    And the announcement should include "19:00"
    When I move the cursor to the cell below
    Then the announcement should include "Saturday"

  @virtual
  Scenario: Each passage is spoken in its own language
    When I move through the page
    Then "Members can borrow any tool" should be announced in English
    And "les bons outils" should be announced in French
