// What NVDA and VoiceOver must both do with a native program.
import { afterEach, describe, test } from "node:test";
import { expect } from "chai";
import { activate, press } from "../../../src/visit/acting";
import { openApplication } from "../../../src/visit/applications";
import { expectFocusOn } from "../../../src/visit/focus";
import { expectHeard, expectSilence } from "../../../src/visit/hearing";
import { move, walk } from "../../../src/visit/moving";
import { open } from "../../../src/visit/opening";
import { screenshot } from "../../../src/visit/screenshot";
import { typeInto } from "../../../src/visit/typing";
import { heard, target } from "../../support/visits";
import { program } from "./fake-program";

const messageOf = (step) =>
  step.then(
    () => "passed",
    (error) => `${error.name}: ${error.message}`,
  );
const names = (visit) => visit.announcement.map(({ subjects }) => subjects.at(-1).name);

export function programContract(start) {
  async function openEditor(command?) {
    const applications = { editor: program.prepare() };
    const visit = await start({ applications: command ? { editor: command } : applications, timeout: 100 });
    await openApplication(visit, "editor");
    return visit;
  }

  describe("a native program", () => {
    afterEach(() => {
      program.isWanted = false;
    });

    test("is brought to the front, read within its own window, and ended with the visit", async () => {
      const visit = await openEditor();
      await expectHeard(visit, "Beds - Editor");
      await walk(visit);
      expect(names(visit)).to.eql(["Tools", "Save", "Print list", "Plot", "Ready"]);
      await move(visit, { to: "previous" });
      expect(names(visit)).to.eql(["Plot"]);
      expect(JSON.stringify(visit.log.all)).not.to.match(/diary|Earshot/);
      expect(visit.matrix.browser).to.equal("editor");
      await visit.close();
      while (program.isRunning) await new Promise(setImmediate);
    });

    test("is tabbed through, typed into and activated, and only the echo of typing is dropped", async () => {
      const visit = await openEditor();
      await press(visit, "Tab");
      await expectFocusOn(visit, target("Save", "button"));
      await typeInto(visit, "Leeks", "Plot");
      await typeInto(visit, 'Kale + "chard"', "Plot");
      expect(await heard(visit)).to.eql(["No signs"]);
      await activate(visit, target("Save", "button"));
      expect([await heard(visit), program.saved]).to.eql([["Saved"], 'Kale + "chard"']);
    });

    test("gets no key, and passes no check, once another window is in front", async () => {
      const visit = await openEditor();
      program.isBehind = true;
      program.onSpeech("Private diary");
      expect(await messageOf(press(visit, "Enter"))).to.match(/^CouldNotTest: .*no longer in front/);
      expect(await messageOf(expectSilence(visit))).to.match(/^CouldNotTest/);
      expect(JSON.stringify(visit.log.all)).not.to.include("diary");
    });

    test("that has crashed does not pass for silence", async () => {
      const visit = await openEditor();
      await press(visit, "Escape");
      process.kill(program.pid, "SIGKILL");
      expect(await messageOf(expectSilence(visit))).to.match(/^CouldNotTest: The "editor" application/);
    });

    test("refuses a launcher, a picture and a step for a page", async () => {
      expect(await messageOf(openEditor("true"))).to.match(/^CouldNotTest: .*not a launcher/);
      const visit = await openEditor();
      expect(await messageOf(screenshot(visit))).to.match(/^CouldNotTest: .*no picture/);
      expect(await messageOf(open(visit, "/"))).to.match(/^CouldNotTest: This step needs a web page/);
    });
  });
}
