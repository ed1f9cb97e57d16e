import { TIME } from "../src/actions/time";
import { Then, When } from "../support/step";

When("{float} second(s) pass(es)", TIME.pass);
When("{float} minute(s) pass(es)", TIME.pass);
When("{float} hour(s) pass(es)", TIME.pass);
Then("{quoted} should be heard in full", TIME.heardInFull);
