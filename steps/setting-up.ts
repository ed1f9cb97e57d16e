import { SETTING_UP } from "../src/actions/setting-up";
import { Given } from "../support/step";

Given("a screen reader is running", SETTING_UP.startReader);
Given("VoiceOver is running", SETTING_UP.startReader);
Given("NVDA is running", SETTING_UP.startReader);
Given("Orca is running", SETTING_UP.startReader);
Given("I am on {quoted}", SETTING_UP.open);
Given("I am on {quoted} with status {int}", SETTING_UP.open);
Given("I am on a page containing:", SETTING_UP.openHtml);
Given("the window is {int} by {int} pixels", SETTING_UP.resize);
Given("I reload the page", SETTING_UP.reload);
Given("I go back", SETTING_UP.back);
