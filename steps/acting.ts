import { ACTING } from "../src/actions/acting";
import { When } from "../support/step";

When("I activate {spokenTarget}", ACTING.activate);
When("I activate the current item", ACTING.activate);
When("I press {quoted}", ACTING.press);
When("I press {quoted} {int} time(s)", ACTING.press);
When("I type {quoted} into {spokenTarget}", ACTING.type);
When("I type {quoted}", ACTING.type);
When("I type the secret {quoted} into {spokenTarget}", ACTING.typeSecret);
When("I type the secret {quoted}", ACTING.typeSecret);
When("I choose {quoted} from {spokenTarget}", ACTING.choose);
When("I attach {quoted} to {spokenTarget}", ACTING.attach);
When("I wait {float} second(s)", ACTING.wait);
