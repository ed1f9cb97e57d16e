// However a page gets round to speaking, a check for absence hears it.
import { test } from "node:test";
import { expect } from "chai";
import survey from "../../src/app/web/injected/main-world/time/survey.json";
import { surveyBrowser } from "../../src/app/web/injected/survey";
import { expectFocusNotLost } from "../../src/visit/focus";
import { expectHeard, expectNotHeard, expectSilence } from "../../src/visit/hearing";
import { openHtml } from "../../src/visit/opening";
import { click, go } from "../readers/virtual/cases";
import { useVisits } from "../support/visits";
import { lateRoutes, outcomeOf, pageThat, useSockets } from "./site";

const { start, visitPage } = useVisits(lateRoutes(), { timeout: 8000 });
const socketAddress = useSockets();
const onText = "({ data }) => data == 'Error' && say()";

/** What the click does, and what the page did as it loaded. */
const WAYS = {
  "an interval that fires once": ["const t = setInterval(() => { clearInterval(t); say() }, 1500)"],
  "a sleep that a clock shares": [
    "await fetch('/slow?ms=20'); await sleep(500); say()",
    "(async () => { for (;;) await sleep(500) })()",
  ],
  "a clock that was running already": [
    "window.due = Date.now() + 3000",
    "setInterval(() => Date.now() > window.due && say(), 400)",
  ],
  "a loop of frames": [
    "const end = performance.now() + 700; (function draw(t) { t > end ? say() : requestAnimationFrame(draw) })()",
  ],
  "a round of an animation that has three": [
    "go.style.animation = 'fade 400ms 3'; go.onanimationiteration = () => say()",
    "document.head.appendChild(document.createElement('style')).append('@keyframes fade { to { opacity: 0 } }')",
  ],
  "the end of an SVG animation": [
    "slide.beginElement()",
    `document.body.insertAdjacentHTML('beforeend', '<svg><rect><animate id=slide attributeName=x to=5 dur=.6s begin=indefinite onend="say()" />')`,
  ],
  "the end of an SVG animation that the click itself begins": [
    "",
    `document.body.insertAdjacentHTML('beforeend', '<svg><rect><animate id=slide attributeName=x to=5 dur=.6s begin=go.click />');
     slide.addEventListener('endEvent', () => say())`,
  ],
  "a part that comes into view, by its own event": [
    "await sleep(300); part.style.marginTop = 0",
    `document.body.insertAdjacentHTML('beforeend', '<p id=part style="content-visibility: auto; margin-top: 9000px">Far');
     part.addEventListener('contentvisibilityautostatechange', ({ skipped }) => skipped || say())`,
  ],
  "the end of a sound that plays by itself": [
    `const header = "RIFF\\xc4\\x0f\\0\\0WAVEfmt \\x10\\0\\0\\0\\x01\\0\\x01\\0\\x40\\x1f\\0\\0\\x40\\x1f\\0\\0\\x01\\0\\x08\\0data\\xa0\\x0f\\0\\0";
     const src = "data:audio/wav;base64," + btoa(header + "\\x80".repeat(4000));
     document.body.append(Object.assign(document.createElement('video'), { muted: true, autoplay: true, src, onended: () => say() }))`,
  ],
  "a cookie's expiry": ["document.cookie = 'a=1; max-age=1'; await sleep(2200); document.cookie || say()"],
  "a wait that Temporal measures": [
    "const from = Temporal.Now.instant(); await sleep(1500); Temporal.Now.instant().since(from).total('second') > 1.4 && say()",
  ],
  "a wait that a date's formatter measures": [
    "const { format } = new Intl.DateTimeFormat('en', { second: 'numeric' }); const from = format(); await sleep(3500); (format() - from + 60) % 60 > 2 && say()",
  ],
  "a wait that marks measure": [
    "await sleep(2000); performance.mark('a'); await sleep(1500); const { startTime, duration } = performance.measure('b', 'a'); startTime > 1900 && duration > 1400 && say()",
  ],
  "a signal's timeout": ["AbortSignal.timeout(1500).onabort = () => say()"],
  "a delayed task": ["scheduler.postTask(() => say(), { delay: 400 })"],
  "for await over a body": ["for await (const _ of (await fetch('/body?ms=500')).body); say()"],
  "a piped body": [
    "await (await fetch('/body?ms=500')).body.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream()); say()",
  ],
  "a body's bytes": ["await (await fetch('/body?ms=500')).bytes(); say()"],
  "an event source that the click opens": [`new EventSource('/events?ms=500').addEventListener('result', ${onText})`],
  "an event source that answers a request": ["fetch('/push?ms=500')", `new EventSource('/feed').onmessage = ${onText}`],
  "a poll that answers a request": [
    "fetch('/job?id=a&ms=900', { method: 'POST' })",
    "(async () => { while (!(await (await fetch('/job?id=a')).text())) await sleep(300); say() })()",
  ],
  "a socket that acknowledges first": [
    "socket.send(1400)",
    `const socket = new WebSocket('SOCKET'); socket.onmessage = ${onText}`,
  ],
  "a worker that reports progress first": [
    "w.postMessage(0)",
    `const w = worker("onmessage = () => { postMessage(1); setTimeout(postMessage, 400, 'Error') }"); w.onmessage = ${onText}`,
  ],
  "a port that was given to a worker": [
    "port1.postMessage(0)",
    `const { port1, port2 } = new MessageChannel(); port1.onmessage = ${onText};
     worker("onmessage = ({ ports: [p] }) => p.onmessage = () => setTimeout(() => p.postMessage('Error'), 400)").postMessage(0, [port2])`,
  ],
  "a frame's answer": [
    "frames[0].postMessage(0, '*')",
    `onmessage = ${onText}; document.body.appendChild(document.createElement('iframe')).srcdoc = "<script>onmessage = () => setTimeout(() => parent.postMessage('Error', '*'), 1500)<\\/script>"`,
  ],
  "Web Crypto": [
    `const key = await crypto.subtle.importKey('raw', new Uint8Array(8), 'PBKDF2', false, ['deriveBits']);
     await crypto.subtle.deriveBits({ name: 'PBKDF2', hash: 'SHA-256', salt: new Uint8Array(8), iterations: 1e6 }, key, 256); say()`,
  ],
  "a file reader": [
    "const reader = new FileReader(); reader.onload = () => say(); reader.readAsDataURL(new Blob([new Uint8Array(3e7)]))",
  ],
  "a canvas": [
    "const c = Object.assign(document.createElement('canvas'), { width: 3000, height: 3000 }); c.getContext('2d').fillRect(0, 0, 9, 9); c.toBlob(() => say())",
  ],
  "a module": ["await import('/late.js?ms=400'); say()"],
  "a sound that does not load": ["new Audio('/slow?ms=400').onerror = () => say()"],
  "idle callbacks": ["requestIdleCallback(() => requestIdleCallback(() => say()))"],
  "a round of an endless animation": [
    "go.onanimationiteration = () => say(); go.style.animation = 'fade 1.5s infinite'",
    "document.head.insertAdjacentHTML('beforeend', '<style>@keyframes fade { to { opacity: 0 } }</style>')",
  ],
  "an image": ["Object.assign(new Image(), { src: '/slow?ms=500', onerror: () => say() })"],
  "the end of a smooth scroll": [
    "onscrollend = () => say(); scrollTo({ top: 3000, behavior: 'smooth' })",
    "document.body.style.height = '9000px'",
  ],
  "a smooth scroll to focus": [
    "onscrollend = () => say(); dead.focus()",
    "dead.style.marginTop = '4000px'; dead.style.display = 'block'; document.documentElement.style.scrollBehavior = 'smooth'",
  ],
  "a transition of colour": [
    "go.ontransitionend = () => say(); go.style.color = 'red'",
    "go.style.transition = 'color 1.5s'",
  ],
  "a resize observer": [
    "go.style.width = '300px'",
    "new ResizeObserver(() => go.style.width && setTimeout(say, 300)).observe(go)",
  ],
  "a step back in history": ["onpopstate = () => say(); history.pushState(0, ''); history.back()"],
};

for (const [name, [onClick, onLoad]] of Object.entries(WAYS)) {
  test(`absence waits for ${name}`, async () => {
    const visit = await visitPage(pageThat(onClick, onLoad?.replace("SOCKET", socketAddress())));
    await go(visit);
    // An open connection is listened to for the whole timeout.
    if (/socket|worker|source|poll|SVG|own event/.test(name)) visit.settings.timeout = 2500;
    expect(await outcomeOf(expectNotHeard(visit, "Error"))).to.include('Heard "Error"');
    await expectHeard(visit, "Error");
  });
}

test("Playwright's clock hides no timer, and does not confuse whose it is", async () => {
  const visit = await start({ timeout: 2500 });
  await visit.page.clock.install();
  await openHtml(visit, pageThat("setTimeout(() => say('Error ' + ++k), 1300)", "let k = 0"));
  await go(visit);
  expect(await outcomeOf(expectNotHeard(visit, "Error"))).to.include('Heard "Error 1"');
  await go(visit);
  await click("Dead")(visit);
  expect(await outcomeOf(expectHeard(visit, "Error"))).to.include("set going by an earlier action");
  await go(visit);
  await visit.act("jumping ahead", () => visit.reader.during(() => visit.page.clock.runFor(1300)));
  await expectHeard(visit, "Error 3");
});

const OPEN = {
  fetch: ["await fetch('/slow?ms=60000')", "The request for /slow?ms=60000"],
  XMLHttpRequest: [
    "const x = new XMLHttpRequest(); x.open('GET', '/slow?ms=60000'); x.send()",
    "The request for /slow",
  ],
  "a body": ["await (await fetch('/body?ms=60000')).text()", "A response"],
  "a script": ["await import('/late.js?ms=60000')", "/late.js"],
};
for (const [name, [onClick, message]] of Object.entries(OPEN)) {
  test(`nothing is known while the action's own request is open: ${name}`, async () => {
    const visit = await visitPage(pageThat(onClick), { timeout: 400 });
    await go(visit);
    for (const check of [expectSilence, expectFocusNotLost]) {
      expect(await outcomeOf(check(visit)))
        .to.match(/^CouldNotTest/)
        .and.include(message);
    }
  });
}

test("clocks, polls, loops and open connections fail nothing", async () => {
  const standing = `setInterval(() => dead.title = Date.now(), 100); new EventSource('/feed'); fetch('/slow?ms=60000');
    (async () => { for (;;) await fetch('/slow?ms=150') })(); (function draw() { requestAnimationFrame(draw) })()`;
  const visit = await visitPage(pageThat("setInterval(() => fetch('/slow?ms=90'), 100)", standing), { timeout: 1500 });
  await go(visit);
  await expectSilence(visit);
  await expectFocusNotLost(visit);
});

test("a page that has finished is not listened to for the whole timeout", async () => {
  const visit = await visitPage(pageThat("await fetch('/slow?ms=1'); await sleep(400_000); go.title = 'Done'"), {
    timeout: 600_000,
  });
  await go(visit);
  await expectSilence(visit);
  expect(await outcomeOf(expectHeard(visit, "Done"))).to.include("Heard nothing");
});

test("the survey has every promise and sender of events that this browser has", async (context) => {
  const visit = await visitPage("");
  const version = Number.parseInt(visit.matrix.browserVersion, 10);
  if (version > survey.chromium)
    return context.skip(`Chromium ${version} is newer than the survey: run "npm run survey".`);
  const found = await visit.page.evaluate(surveyBrowser);
  const listed = ({ promises, eventTargets }) => [
    ...Object.entries(promises).flatMap(([owner, names]) => names.split(" ").map((name) => `${owner}.${name}`)),
    ...eventTargets.split(" "),
  ];
  // An older browser has some that were taken out again.
  const missing = listed(found).filter((name) => !listed(survey).includes(name));
  expect(listed(found)).to.include.members(["SubtleCrypto.digest", "Worker"]);
  expect(version === survey.chromium ? missing : []).to.eql([]);
});

test("absence waits for a worker that the page started with, whose speech is not the action's", async () => {
  const page = pageThat("", `worker("setTimeout(postMessage, 1500, 0)").onmessage = () => say()`);
  const visit = await visitPage(page, { timeout: 3000 });
  await go(visit);
  expect(await outcomeOf(expectNotHeard(visit, "Error"))).to.include('Heard "Error"');
  expect(await outcomeOf(expectHeard(visit, "Error"))).to.include("an earlier action: opening the page");
});
