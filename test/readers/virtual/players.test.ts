// The browser's own player controls change with no sign in the DOM.
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "chai";
import { SOUND } from "../../support/sound";
import { useVisits } from "../../support/visits";
import { button, click, go, walk } from "./cases";

const { visitPage } = useVisits();

async function read(visit) {
  await walk(visit);
  return visit.announcement.map(({ text }) => text);
}

test("a player's controls are read from the first move on, also when it is added later", async () => {
  for (let round = 0; round < 10; round++) {
    const visit = await visitPage(
      `<audio controls></audio>${button("this.after(document.querySelector('audio').cloneNode())")}`,
    );
    expect((await read(visit)).filter((text) => text.startsWith("play, button"))).to.have.length(1);
    await go(visit);
    expect((await read(visit)).filter((text) => text.startsWith("play, button"))).to.have.length(2);
    await visit.close();
  }
});

test("a player that has ended no longer offers to pause", async () => {
  const visit = await visitPage(`<audio controls src="${SOUND}"></audio>`);
  await click("play")(visit);
  for (let tries = 0; tries < 100 && (await read(visit)).includes("pause, button"); tries++) await pause(100);
  expect(await read(visit)).to.include("play, button");
});
