import { MODES } from "../src/actions/modes";
import { When } from "../support/step";

When("I switch to focus mode", MODES.switchMode);
When("I switch to browse mode", MODES.switchMode);
When("I read the next character", MODES.readText);
When("I read the next word", MODES.readText);
When("I read the next line", MODES.readText);
When("I read the previous character", MODES.readText);
When("I read the previous word", MODES.readText);
When("I read the previous line", MODES.readText);
