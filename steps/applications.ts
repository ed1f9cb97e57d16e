import { APPLICATIONS } from "../src/actions/applications";
import { Given } from "../support/step";

Given("I open the {quoted} application", APPLICATIONS.openApplication);
