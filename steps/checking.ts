import { CHECKING } from "../src/actions/checking";
import { Then } from "../support/step";

Then("every {spokenRole} should have a name", CHECKING.names);
Then("every link should make sense out of context", CHECKING.links);
Then("every landmark should be distinguishable", CHECKING.landmarks);
Then("there should be {int} {spokenRole}", CHECKING.count);
Then("the page should be announced in {spokenLanguage}", CHECKING.language);
Then("every control should be reachable by keyboard", CHECKING.reach);
Then("there should be no keyboard trap", CHECKING.traps);
Then("every tab stop should be announced", CHECKING.tabStopSpeech);
Then("every tab stop should show its focus", CHECKING.focusIndicator);
Then("focus should stay inside the {quoted} dialog", CHECKING.dialogFocus);
Then("the page should pass the screen reader audit", CHECKING.audit);
