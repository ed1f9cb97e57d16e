// Real GTK 3 and Qt editors under Orca. Neither uses the network.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import { press } from "../../../src/visit/acting";
import { openApplication } from "../../../src/visit/applications";
import { expectSilence } from "../../../src/visit/hearing";
import { open } from "../../../src/visit/opening";
import { screenshot } from "../../../src/visit/screenshot";
import { runFeature, scratch } from "../../support/cucumber";
import { marked } from "../../support/marked";
import { needsOrcaAnd, runFeatureOnOrca } from "../../support/orca";
import { useVisits } from "../../support/visits";

const NEEDS = needsOrcaAnd("openbox", "mousepad", "featherpad");
const { start } = useVisits({}, { reader: "orca", timeout: 500 });

const EDITING = {
  "GTK 3": {
    command: "mousepad --disable-server",
    steps: `
    And I press "Control+w"
    Then the announcement should include "Do you want to save the changes"
    When I tab to the "Cancel" button
    Then focus should be on the "Cancel" button
    When I activate the current item
    And I activate the "File" menu
    And I activate the "Save" menu item`,
  },
  Qt: {
    command: "featherpad --standalone",
    steps: `
    And I press "Control+q"
    Then the announcement should include "The document has been modified"
    When I activate the "Cancel" button
    And I activate the "File" menu
    And I activate the "Save" menu item`,
  },
};

for (const [toolkit, { command, steps }] of Object.entries(EDITING)) {
  test(`a ${toolkit} editor's text is changed, its dialog cancelled and its file saved`, NEEDS, async () => {
    const file = join(scratch({ "beds.txt": "" }), "beds.txt");
    const { env, survivors } = marked();
    const { code, output } = await runFeatureOnOrca(
      `Feature: Editing
  Scenario: Saving
    Given I open the "editor" application
    Then the announcement should include "beds.txt"
    When I capture the screen as "empty"
    And I type "Sow kale"
    And I capture the screen as "typed"
    Then the "empty" and "typed" captures should differ
    When I ask for the current item
    Then the announcement should include "text field, Sow kale"
    When I move through the window
    Then I should hear, in order:
      | File, menu |
      | Help, menu |
    When I move the cursor to "Sow kale"${steps}
    Then focus should not be lost
    When I ask for the current item
    Then the announcement should include "text field"`,
      {
        env: {
          ...env,
          EARSHOT_TIMEOUT: "1500",
          EARSHOT_APPLICATIONS: JSON.stringify({ editor: `${command} ${file}` }),
        },
      },
    );
    expect(code, output).to.equal(0);
    expect(readFileSync(file, "utf8").trim()).to.equal("Sow kale");
    expect(await survivors()).to.eql([]);
  });
}

const messageOf = (step) =>
  step.then(
    () => "passed",
    (error) => `${error.name}: ${error.message}`,
  );

/** The editor, with the file in which its shell wrote its process id and its home folder. */
async function openEditor() {
  const note = join(scratch(), "note");
  const visit = await start({ applications: { editor: `echo $$ $HOME > ${note}; exec mousepad --disable-server` } });
  await openApplication(visit, "editor");
  const [pid, home] = readFileSync(note, "utf8").trim().split(" ");
  return { visit, pid: Number(pid), home };
}

test("a program has its own home, a picture and a matrix, and a step for a page says so", NEEDS, async () => {
  const { visit, home } = await openEditor();
  expect(home).not.to.equal(homedir());
  expect(`${visit.matrix.browser} ${visit.matrix.browserVersion}`).to.match(/^editor GTK 3\./);
  expect((await screenshot(visit)).png.toString("latin1", 1, 4)).to.equal("PNG");
  expect(await messageOf(open(visit, "/"))).to.match(/^CouldNotTest: This step needs a web page.*"editor"/);
  await visit.close();
  expect(existsSync(home)).to.equal(false);
});

test("a crash does not pass for silence", NEEDS, async () => {
  const { visit, pid } = await openEditor();
  await press(visit, "Control+Home");
  process.kill(pid, "SIGKILL");
  expect(await messageOf(expectSilence(visit))).to.match(/^CouldNotTest: The "editor" application ended with SIGKILL/);
});

test("nor does a hang", NEEDS, async () => {
  const { visit, pid } = await openEditor();
  process.kill(pid, "SIGSTOP");
  expect(await messageOf(expectSilence(visit))).to.match(/^CouldNotTest: The "editor" application did not respond/);
});

test("a command that fails is reported with its last words", NEEDS, async () => {
  const visit = await start({ applications: { editor: "echo No licence >&2; exit 3" } });
  const error = await openApplication(visit, "editor").catch((thrown) => thrown);
  expect([error.message, error.cause]).to.eql(['The "editor" application ended with code 3.', "No licence"]);
});

test("a name is never run as a command, and another reader names the one that can", async () => {
  const { scenarios } = await runFeature(
    `Feature: Opening
  Scenario: A command
    Given I open the "editor; true" application
  Scenario: The default reader
    Given I open the "editor" application`,
    { env: { EARSHOT_APPLICATIONS: '{"editor": "true"}' } },
  );
  expect(scenarios[0].failure.message).to.include('There is no application "editor; true". Did you mean "editor"?');
  expect(scenarios[1].failure.message).to.match(/cannot read native programs.*orca/);
});
