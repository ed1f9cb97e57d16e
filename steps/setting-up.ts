import { Given, type IWorld } from "@cucumber/cucumber";
import { describeStandIn } from "../src/cucumber/named-readers";
import type { ReaderName } from "../src/settings/settings";
import { goBack, open, openHtml, reload, resizeWindow } from "../src/visit/opening";
import type { Visit } from "../src/visit/visit";
import { UNTIMED, withVisit } from "../support/step";

/** The configured reader runs, whichever one the step names. */
function startReader(named?: ReaderName): (this: IWorld, visit: Visit) => void {
  return function (visit) {
    const standIn = describeStandIn(named, visit.matrix.reader);
    if (standIn) this.log(standIn);
  };
}

Given("a screen reader is running", UNTIMED, withVisit(startReader()));
Given("VoiceOver is running", UNTIMED, withVisit(startReader("voiceover")));
Given("NVDA is running", UNTIMED, withVisit(startReader("nvda")));
Given("Orca is running", UNTIMED, withVisit(startReader("orca")));

Given(
  "I am on {quoted}",
  UNTIMED,
  withVisit((visit, address: string) => open(visit, address)),
);

Given(
  "I am on {quoted} with status {int}",
  UNTIMED,
  withVisit((visit, address: string, status: number) => open(visit, address, status)),
);

Given(
  "I am on a page containing:",
  UNTIMED,
  withVisit((visit, html: string) => openHtml(visit, html)),
);

Given(
  "the window is {int} by {int} pixels",
  UNTIMED,
  withVisit((visit, width: number, height: number) => resizeWindow(visit, width, height)),
);

Given(
  "I reload the page",
  UNTIMED,
  withVisit((visit) => reload(visit)),
);

Given(
  "I go back",
  UNTIMED,
  withVisit((visit) => goBack(visit)),
);
