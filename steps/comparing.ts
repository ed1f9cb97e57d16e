import { COMPARING } from "../src/actions/comparing";
import { Then, When } from "../support/step";

Then("the transcript should match the {quoted} baseline", COMPARING.baseline);
When("I capture the screen as {quoted}", COMPARING.capture);
Then("the {quoted} and {quoted} captures should look the same", COMPARING.captures);
Then("the {quoted} and {quoted} captures should differ", COMPARING.captures);
