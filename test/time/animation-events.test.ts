// An animation that is skipped gives the page the same events as one that runs.
import { test } from "node:test";
import { expect } from "chai";
import { click } from "../readers/virtual/cases";
import { heard, useVisits } from "../support/visits";
import { pageThat } from "./site";

const { visitPage } = useVisits({}, { timeout: 4000 });

const STYLES = `<style>@keyframes in { from { color: red } } @keyframes out { to { color: red } }
  #box, #box::after { content: ""; transition: opacity 300ms, width 1500ms; width: 10px } .faint::after { opacity: .5 }</style>`;

/** Two frames after the last event, the page says all that it had. Chromium's own late events would be among them. */
const LISTEN = `
  const box = document.body.appendChild(Object.assign(document.createElement("form"), { id: "box", innerHTML: "<input name=dispatchEvent>" }));
  const had = [];
  const once = (type) => new Promise((resolve) => box.addEventListener(type, resolve, { once: true }));
  const report = () => requestAnimationFrame(() => requestAnimationFrame(() => say(had.join(" / "))));
  for (const type of "transitionrun transitionstart transitionend transitioncancel animationstart animationend animationcancel".split(" "))
    box.addEventListener(type, (event) => had.push([type, event.propertyName ?? event.animationName, event.pseudoElement,
      /cancel/.test(type) || event.elapsedTime, event.bubbles, event.composed, event.animation.constructor.name].join(" ")));
  box.offsetWidth;`;

const CASES = {
  // The browser starts the two in either order.
  "two transitions":
    "box.style.cssText = 'opacity: .5; width: 90px'; await once('transitionend'); await once('transitionend'); had.unshift(...had.splice(0, 4).sort())",
  "a transition whose end starts it back":
    "box.style.opacity = .5; await once('transitionend'); box.style.opacity = 1; await once('transitionend')",
  "a transition that another replaces":
    "box.style.width = '90px'; await once('transitionstart'); await sleep(100); box.style.width = '200px'; await once('transitionend')",
  "an element that is removed at its end": "box.style.opacity = .5; await once('transitionend'); box.remove()",
  "an element that is hidden at its end":
    "box.style.animation = 'in 300ms'; await once('animationend'); box.hidden = true",
  "an animation that is run again":
    "box.style.animation = 'in 300ms'; const { animation } = await once('animationend'); animation.play(); await once('animationend')",
  "an animation that is run again during a request":
    "box.style.animation = 'in 300ms'; const { animation } = await once('animationend'); animation.play(); fetch('/slow?ms=900'); await once('animationend')",
  "one animation after another":
    "box.style.animation = 'in 300ms'; await once('animationend'); box.style.animation = 'out 200ms'; await once('animationend')",
  "a listener by the old name":
    "box.style.opacity = .5; await new Promise((resolve) => document.addEventListener('webkitTransitionEnd', resolve))",
  "a listener that wants a trusted event":
    "box.style.opacity = .5; await new Promise((resolve) => box.addEventListener('transitionend', (event) => event.isTrusted && resolve()))",
  "a listener on the animation itself":
    "box.style.opacity = .5; box.getAnimations()[0].addEventListener('finish', () => had.push('finish')); await sleep(1500); had.sort().push('timer')",
  "a handler by the old name":
    "box.style.animation = 'in 300ms'; await new Promise((resolve) => document.body.onwebkitanimationend = resolve)",
  "a handler in the markup":
    "document.body.setAttribute('onwebkittransitionend', 'done()'); box.style.opacity = .5; await new Promise((resolve) => window.done = resolve)",
  "a delayed transition": "box.style.transitionDelay = '400ms'; box.style.opacity = .5; await once('transitionend')",
  "an endless animation that is taken off":
    "box.style.animation = 'in 9s 200ms infinite'; await once('animationstart'); await sleep(100); box.style.animation = 'out 200ms'; await once('animationend')",
  "a delay and two rounds": "box.style.animation = 'in 300ms 200ms 2'; await once('animationend')",
  "a pseudo-element": "box.className = 'faint'; await once('transitionend')",
};

for (const [name, script] of Object.entries(CASES)) {
  test(`the events of ${name} are the same with skipping on and off`, async () => {
    const eventsWith = async (skipTime) => {
      const visit = await visitPage(STYLES + pageThat(`${script}; report()`, LISTEN), { skipTime });
      await click("Go")(visit);
      return heard(visit);
    };
    const real = await eventsWith(false);
    expect(real.join()).to.match(/(transition|animation)end/);
    expect(await eventsWith(true)).to.eql(real);
  });
}
