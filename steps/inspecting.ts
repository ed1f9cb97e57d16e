import { INSPECTING } from "../src/actions/inspecting";
import { Then } from "../support/step";

Then("{spokenTarget} should be announced as {quoted}", INSPECTING.announcedAs);
Then("the tab order should be:", INSPECTING.tabOrder);
Then("the headings should be:", INSPECTING.headings);
