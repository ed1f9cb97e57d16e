// One feature, run on a React library and on a web-component library.
import { test } from "node:test";
import { expect } from "chai";
import { runFeature } from "../support/cucumber";
import { serve } from "../support/server";
import { bundledPage } from "./bundle";

const REACT = `
  import { createRoot } from "react-dom/client";
  import * as A from "react-aria-components";
  const toasts = new A.UNSTABLE_ToastQueue();
  const say = (text) => toasts.add(text);
  createRoot(document.getElementById("app")).render(<>
    <A.DialogTrigger><A.Button>Delete</A.Button><A.Modal><A.Dialog>
      <A.Heading slot="title">Delete the file</A.Heading><A.Button slot="close" autoFocus>Keep</A.Button>
    </A.Dialog></A.Modal></A.DialogTrigger>
    <A.MenuTrigger><A.Button>Actions</A.Button><A.Popover><A.Menu onAction={(key) => say(key + " done")}>
      <A.MenuItem id="Copy">Copy</A.MenuItem><A.MenuItem id="Move">Move</A.MenuItem>
    </A.Menu></A.Popover></A.MenuTrigger>
    <A.ComboBox><A.Label>Wood</A.Label><A.Input /><A.Popover><A.ListBox>
      <A.ListBoxItem>Ash</A.ListBoxItem><A.ListBoxItem>Oak</A.ListBoxItem>
    </A.ListBox></A.Popover></A.ComboBox>
    <A.Tabs><A.TabList aria-label="Views"><A.Tab id="a">Files</A.Tab><A.Tab id="b">People</A.Tab></A.TabList>
      <A.TabPanel id="a">Three files</A.TabPanel><A.TabPanel id="b">Two people</A.TabPanel></A.Tabs>
    <A.Button onPress={() => say("Changes saved")}>Save</A.Button>
    <A.UNSTABLE_ToastRegion queue={toasts}>{({ toast }) =>
      <A.UNSTABLE_Toast toast={toast}><A.UNSTABLE_ToastContent><A.Text slot="title">{toast.content}</A.Text></A.UNSTABLE_ToastContent></A.UNSTABLE_Toast>}
    </A.UNSTABLE_ToastRegion>
  </>);`;

const PARTS = "button dialog dropdown menu menu-item select option tab-group tab tab-panel alert".split(" ");
const SHOELACE = `
  ${PARTS.map((part) => `import "@shoelace-style/shoelace/dist/components/${part}/${part}.js";`).join("")}
  import theme from "@shoelace-style/shoelace/dist/themes/light.css";
  document.head.append(Object.assign(document.createElement("style"), { textContent: theme }));
  window.say = (textContent) => document.body.appendChild(Object.assign(document.createElement("sl-alert"), { textContent })).toast();
  document.querySelector("sl-menu").addEventListener("sl-select", ({ detail }) => say(detail.item.textContent + " done"));`;
const SHOELACE_BODY = `
  <sl-button onclick="box.show()">Delete</sl-button>
  <sl-dialog id="box" label="Delete the file"><sl-button autofocus onclick="box.hide()">Keep</sl-button></sl-dialog>
  <sl-dropdown><sl-button slot="trigger">Actions</sl-button><sl-menu><sl-menu-item>Copy</sl-menu-item><sl-menu-item>Move</sl-menu-item></sl-menu></sl-dropdown>
  <sl-select label="Wood"><sl-option value="a">Ash</sl-option><sl-option value="o">Oak</sl-option></sl-select>
  <sl-tab-group><sl-tab slot="nav" panel="a">Files</sl-tab><sl-tab slot="nav" panel="b">People</sl-tab>
    <sl-tab-panel name="a">Three files</sl-tab-panel><sl-tab-panel name="b">Two people</sl-tab-panel></sl-tab-group>
  <sl-button onclick="say('Changes saved')">Save</sl-button>`;

const feature = (page) => `Feature: ${page}
  Background:
    Given I am on "/${page}"

  Scenario: Dialog
    When I activate the "Delete" button
    Then the announcement should include "Delete the file, dialog"
    And focus should be on the "Keep" button
    When I move through the page
    Then the announcement should not include "Actions"
    When I press "Escape"
    Then focus should be on the "Delete" button

  Scenario: Menu
    When I tab to the "Actions" button
    And I switch to focus mode
    And I press "Down"
    Then the announcement should include "Copy, menu item, 1 of 2"
    When I press "Down"
    Then the announcement should be "Move, menu item, 2 of 2"
    When I activate the current item
    Then "Move done" should be announced

  Scenario: Combo box
    When I choose "Oak" from the "Wood" field
    Then the announcement should include "Oak"
    And focus should be on the "Wood" combo box
    When I move the cursor to the "Wood" combo box
    Then the announcement should include "Wood, combo box, Oak, collapsed"

  Scenario: Tabs
    When I tab to the "Files" tab
    And I press "Right"
    Then the announcement should include "People, tab"
    And the announcement should include "selected"
    When I move through the page
    Then the announcement should include "Two people"
    And the announcement should not include "Three files"

  Scenario: Toast
    When I activate the "Save" button
    Then "Changes saved" should be announced assertively
    And "Changes saved" should be announced once`;

const LIBRARIES = { "react-aria": [`<div id="app"></div>`, REACT], shoelace: [SHOELACE_BODY, SHOELACE] };
for (const [name, [body, source]] of Object.entries(LIBRARIES)) {
  test(`dialog, menu, combo box, tabs and toast of ${name}`, async () => {
    const site = await serve(bundledPage(name, body, source));
    const { scenarios } = await runFeature(feature(name), {
      env: { EARSHOT_BASE_URL: site.url, EARSHOT_TIMEOUT: "5000" },
    });
    site.close();
    expect(scenarios.map(({ failure }) => failure && `${failure.text}: ${failure.message}`)).to.eql(
      Array(5).fill(undefined),
    );
  });
}
