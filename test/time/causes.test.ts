// Speech belongs to the action that caused it, and listening leaves the order of the page's work alone.
import { describe, test } from "node:test";
import { expect } from "chai";
import { expectFocusNotLost, expectFocusOn } from "../../src/visit/focus";
import { expectHeard, expectNotHeard, expectSilence } from "../../src/visit/hearing";
import { reload } from "../../src/visit/opening";
import { passTime } from "../../src/visit/time";
import { click, go, goTo, key, walk } from "../readers/virtual/cases";
import { heard, target, useVisits } from "../support/visits";
import { lateRoutes, outcomeOf, pageThat, useSockets } from "./site";

const { visitPage } = useVisits(lateRoutes(), { timeout: 2500 });
const socketAddress = useSockets();
const dead = click("Dead");

const EARLIER = {
  "a timer": ["setTimeout(say, 1500)"],
  "timers and promises in a chain": ["await sleep(600); await sleep(900); await 0; say()"],
  "an interval": ["let k = 0; setInterval(() => ++k == 4 && say(), 400)"],
  "a framework's message": [
    "port1.onmessage = () => say(); setTimeout(() => port2.postMessage(0), 1500)",
    "const { port1, port2 } = new MessageChannel()",
  ],
  "a request": ["await sleep(1100); await fetch('/slow?ms=100'); say()"],
  "a transition": ["go.ontransitionend = () => say(); go.style.opacity = 0.5", "go.style.transition = 'opacity 1.5s'"],
  "an animation": ["await go.animate({ opacity: 0 }, 1500).finished; say()"],
  "a worker": [`worker("setTimeout(postMessage, 1500, 0)").onmessage = () => say()`],
  "a socket": [
    "socket.send(1500)",
    "const socket = new WebSocket('SOCKET'); socket.onmessage = ({ data }) => data == 'Error' && say()",
  ],
  "a page load": ["setTimeout(() => location = '/next', 1500)", "", "Next"],
};

for (const [name, [onClick, onLoad, text = "Error"]] of Object.entries(EARLIER)) {
  test(`what an earlier action set going is not the next one's: ${name}`, async () => {
    const visit = await visitPage(pageThat(onClick, onLoad?.replace("SOCKET", socketAddress())));
    await go(visit);
    await dead(visit);
    expect(await outcomeOf(expectHeard(visit, text))).to.include('an earlier action: activating the "Go" button');
    expect(await outcomeOf(expectNotHeard(visit, text))).to.include(`"${text}" (from activating the "Go" button)`);
  });
}

test("another reader's speech is laid beside the page's changes", async () => {
  const visit = await visitPage(pageThat("setTimeout(say, 1500)", "dead.onclick = () => say('Fine')"), {
    reader: "guidepup-virtual",
  });
  await go(visit);
  await dead(visit);
  expect(await outcomeOf(expectHeard(visit, "Error"))).to.include('an earlier action: activating the "Go" button');
  await expectHeard(visit, "Fine");
});

test("a clock that speaks by itself is no action's, and one that answers an action is", async () => {
  const chatty = await visitPage(pageThat("", "let k = 0; setInterval(() => say('Saved ' + ++k), 900)"));
  await dead(chatty);
  expect(await outcomeOf(expectHeard(chatty, "Saved"))).to.include("an earlier action: opening the page");
  const saving = await visitPage(
    pageThat("window.isDirty = true", "setInterval(() => window.isDirty && say('Saved'), 900)"),
  );
  await go(saving);
  await expectHeard(saving, "Saved");
});

test("the script that opened a confirm box goes on for the key that answers it", async () => {
  const visit = await visitPage(pageThat("if (confirm('Sure?')) setTimeout(say, 100, 'Deleted')"));
  await go(visit);
  await key("Enter")(visit);
  await expectHeard(visit, "Deleted");
});

for (const skipTime of [true, false]) {
  describe(`with skipping ${skipTime ? "on" : "off"}`, () => {
    test("an offer outlasts the steps that have nothing to do with its timer", async () => {
      const visit = await visitPage(
        pageThat("say('Deleted'); setTimeout(() => dead.remove(), 20_000)", "dead.onclick = () => say('Restored')"),
        { skipTime, timeout: 30_000 },
      );
      await go(visit);
      await expectHeard(visit, "Deleted");
      await key("Tab")(visit);
      await expectFocusOn(visit, target("Dead", "button"));
      await dead(visit);
      await expectHeard(visit, "Restored");
    });

    test("a poll runs at the server's pace, and the page's clocks agree", async () => {
      const visit = await visitPage(
        pageThat(`await fetch('/job?id=${skipTime}&ms=700', { method: 'POST' }); const [date, now] = [Date.now(), performance.now()];
          for (let tries = 0; tries < 4; tries++) { await sleep(400); if (await (await fetch('/job?id=${skipTime}')).text()) break; if (tries == 3) return say('Gave up') }
          say([new Date() - date, performance.now() - now, new Event('a').timeStamp - now].every((ms) => ms >= 399) ? 'Done' : 'Early')`),
        { skipTime, timeout: 8000 },
      );
      await go(visit);
      expect(await heard(visit)).to.eql(["Done"]);
    });
  });
}

const FILL = "n.ariaAtomic = false; n.innerHTML = '<span>Row <a href=#>x</a></span>'.repeat(600); const order = [];";
const report = "setTimeout(() => dead.textContent = order.join(' '), 1800)";
const xhr = (ms) =>
  `const x = new XMLHttpRequest(); x.open('GET', '/slow?ms=${ms}'); x.onload = () => order.push('reply'); x.send();`;
const RACES = {
  "a timer before a request": [`${xhr(150)} setTimeout(() => order.push('timer'), 10);`, "timer reply"],
  "a chain of timers before a request": [
    `${xhr(150)} sleep(10).then(() => sleep(10)).then(() => order.push('timer'));`,
    "timer reply",
  ],
  "a request before its time limit": [`${xhr(1)} setTimeout(() => order.push('timer'), 400);`, "reply timer"],
  "a fetch before its signal's timeout": [
    "fetch('/slow?ms=1', { signal: AbortSignal.timeout(400) }).then(() => order.push('reply'), () => order.push('timer'));",
    "reply",
  ],
};
for (const [name, [race, order]] of Object.entries(RACES)) {
  test(`while a long region is read, the order stays: ${name}`, async () => {
    const visit = await visitPage(pageThat(FILL + race + report), { timeout: 8000 });
    await go(visit);
    await visit.rest("before verdict");
    await goTo(order, "button")(visit);
  });
}

test("a region that is filled two frames after it came is heard, however long the page takes", async () => {
  const visit = await visitPage(
    pageThat(`const s = Object.assign(document.createElement('span'), { role: 'status' }); document.body.append(s);
      const { port1, port2 } = new MessageChannel(); port1.onmessage = () => s.append('Booked');
      requestAnimationFrame(() => requestAnimationFrame(() => port2.postMessage(0))); busy(60)`),
  );
  await go(visit);
  expect(await heard(visit)).to.eql(["Booked"]);
});

for (const ms of [0, 700]) {
  test(`what a page says as it starts does not depend on an image that takes ${ms} ms`, async () => {
    const visit = await visitPage(
      `<title>Shop</title><img alt="" src="/slow?ms=${ms}"><p id="a" role="status"></p><p id="b" role="status"></p><script>
       setTimeout(() => a.textContent = "3 results", 300);
       onload = () => { b.textContent = "Part of the page"; setTimeout(() => document.title = "Chat - Shop", 30); setTimeout(() => document.title = "Late", 1500) }</script>`,
    );
    expect(await heard(visit)).to.eql(["Chat - Shop", "3 results"]);
  });
}

test("the cursor reads what a pushed message changed without touching the DOM", async () => {
  const visit = await visitPage(
    `<label><input type="checkbox" id="t" checked> Synced</label><script>new BroadcastChannel("a").onmessage = () => t.checked = false;
     new Worker(URL.createObjectURL(new Blob(["setTimeout(() => new BroadcastChannel('a').postMessage(0), 600)"])))</script>`,
  );
  await walk(visit);
  await visit.waiting.listenFor(1500);
  await goTo("Synced", "checkbox")(visit);
  await expectHeard(visit, "not checked");
});

test("time passes for timers, intervals and the date, also across a page load", async () => {
  const visit = await visitPage(
    pageThat(
      "say(Math.round((Date.now() - sessionStorage.start) / 60_000) + ' minutes')",
      `sessionStorage.start ??= Date.now(); let left = 900;
      setInterval(() => --left || say('Ends soon'), 1000); setInterval(() => {}, 10); setTimeout(() => location = '/next', 20 * 60_000)`,
    ),
  );
  await passTime(visit, 14, "minutes");
  await expectSilence(visit);
  await passTime(visit, 2, "minutes");
  await expectHeard(visit, "Ends soon");
  await reload(visit);
  await go(visit);
  await expectHeard(visit, "16 minutes");
  await passTime(visit, 1, "hours");
  await expectHeard(visit, "Next");
  expect(await outcomeOf(passTime(visit, 0, "hours"))).to.include("cannot pass");
});

test("focus is lost on a new page that set it, and not after a link within the page", async () => {
  const linked = await visitPage(
    `<a href="#m">Skip</a><main id="m"><button onclick="this.remove()">Go</button></main>`,
  );
  await click("Skip", "link")(linked);
  await expectFocusNotLost(linked);
  await go(linked);
  expect(await outcomeOf(expectFocusNotLost(linked))).to.include("not to be lost");
  const loaded = await visitPage(
    `<a href="?b" id="a">On</a><script>if (location.search) { a.focus(); setTimeout(() => a.remove(), 300) }</script>`,
  );
  await click("On", "link")(loaded);
  expect(await outcomeOf(expectFocusNotLost(loaded))).to.include("not to be lost");
});
