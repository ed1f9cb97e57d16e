import { test } from "node:test";
import { expect } from "chai";
import { expectHeard, expectHeardInFull, expectNotHeard } from "../../../src/visit/hearing";
import { html } from "../../support/server";
import { useVisits } from "../../support/visits";
import { button, go, key } from "./cases";

const { visitPage } = useVisits({
  "/next": html("Next", ""),
  "/slow-next": (_, response) =>
    setTimeout(() => response.setHeader("content-type", "text/html").end(html("Next", "")), 1200),
});
const PAGE = `<p id="n" role="status"></p><p id="a" role="alert"></p><div id="e" tabindex="-1">Your plot is booked</div><input id="i" aria-label="Name">
  <div id="d" role="dialog" aria-label="Your plot is booked" tabindex="-1"><button id="k">Keep</button></div>
  <script>const say = () => { n.textContent = "Your plot is booked" }, busy = (ms) => { for (const t = Date.now(); Date.now() - t < ms; ); }</script>`;

/** What the click does, and what cuts the text off for everyone or only for some. */
const CASES = {
  "nothing follows": ["say()"],
  "a page loads at once": ["say(); setTimeout(() => location = '/next', 20)", "a new page"],
  "a page loads at once, on a slow machine": [
    "say(); setTimeout(() => { busy(600); location = '/next' }, 20)",
    "a new page",
  ],
  "a page loads just after a late message": [
    "setTimeout(() => { say(); setTimeout(() => location = '/next', 200) }, 700)",
    "a new page",
  ],
  "a page loads after a moment": ["say(); setTimeout(() => location = '/next', 700)", undefined, "a new page"],
  "a page is slow to come": ["say(); setTimeout(() => location = '/slow-next', 300)"],
  "focus moves on at once": ["e.focus(); setTimeout(() => i.focus(), 10)", 'a move of focus to "Name, text field"'],
  "focus moves on after a moment": ["e.focus(); setTimeout(() => i.focus(), 300)", undefined, "a move of focus"],
  "focus moves on inside what it came to": ["d.focus(); setTimeout(() => k.focus(), 10)"],
  "focus moves during a message": ["say(); setTimeout(() => i.focus(), 150)", undefined, "a move of focus"],
  "focus moves with a message": ["say(); i.focus()", undefined, "at the same moment"],
  "focus moves before a message": ["i.focus(); setTimeout(say, 150)"],
  "an alert interrupts": [
    "say(); setTimeout(() => a.textContent = 'Stop', 300)",
    undefined,
    'the assertive message "Stop"',
  ],
};

for (const [name, [script, forEveryone, forSome = forEveryone]] of Object.entries(CASES)) {
  test(name, async () => {
    const visit = await visitPage(button(script) + PAGE, { timeout: 5000 });
    await go(visit);
    const outcomeOf = (check) =>
      check(visit, "plot is booked").then(
        () => "passed",
        ({ message }) => message,
      );
    expect(await outcomeOf(expectHeard)).to.include(forEveryone ? `cut off by ${forEveryone}` : "passed");
    expect(await outcomeOf(expectHeardInFull)).to.include(forSome ?? "passed");
    expect(await outcomeOf(expectNotHeard)).to.include("Expected not to hear");
  });
}

test("the listener's own keys cut nothing off", async () => {
  const visit = await visitPage("<button>One</button><button>Two</button>");
  await key("Tab", 2)(visit);
  await expectHeardInFull(visit, "One");
});
