// Steps that move the reading cursor.
import type { Ability, Move, Stop } from "../readers/reader";
import type { Announcement } from "../speech/announcement";
import { describeRole, isPartRole } from "../speech/roles";
import { findTarget, findText } from "./finding";
import { FIND_PARTS, stopsOf } from "./stops";
import { describeTarget, type Target } from "./target";
import type { Visit } from "./visit";

const NEEDS: Partial<Record<Move["to"], Ability>> = {
  cell: "move between table cells",
  inside: "enter and leave items",
  outside: "enter and leave items",
};

/** Reads from the top to the end, and leaves the cursor there. */
export function walk(visit: Visit): Promise<void> {
  const readAll = async (): Promise<Announcement[]> => {
    const speech: Announcement[] = [];
    let last: Stop | undefined;
    await visit.reader.scrollThrough?.();
    for await (last of stopsOf(visit)) speech.push(...last.speech);
    await last?.land();
    return speech;
  };
  return visit.read("moving through the page", readAll, true);
}

/** Tells whether there was somewhere to go. If not, the cursor stays and the announcement is silence. */
export async function tryMove(visit: Visit, move: Move): Promise<boolean> {
  const ability = NEEDS[move.to];
  if (ability) visit.require(ability);
  if ("role" in move && move.role && isPartRole(move.role)) visit.require(FIND_PARTS);
  let speech: Announcement[] | undefined;
  const action = move.to === "current" ? "asking for the current item" : `moving to the ${describeMove(move)}`;
  await visit.read(action, async () => {
    speech = await visit.reader.move(move);
    return speech ?? [];
  });
  return speech !== undefined;
}

/** As `tryMove`, but fails when there is nowhere to go. The ends of the page only stop the cursor. */
export async function move(visit: Visit, move: Move): Promise<void> {
  const isStep = (move.to === "next" || move.to === "previous") && !move.role;
  if ((await tryMove(visit, move)) || isStep) return;
  const current = (await visit.reader.move({ to: "current" }))?.at(-1);
  throw visit.wrongSpeech(
    `Expected to move to the ${describeMove(move)}, but there is none.`,
    current && `The cursor stayed on "${current.text}".`,
  );
}

export function moveToTarget(visit: Visit, target: Target): Promise<void> {
  return visit.read(`moving to ${describeTarget(target)}`, () => findTarget(visit, target));
}

export function moveToText(visit: Visit, text: string): Promise<void> {
  return visit.read(`moving to "${text}"`, () => findText(visit, text));
}

function describeMove(move: Move): string {
  switch (move.to) {
    case "next":
    case "previous":
      return `${move.to} ${move.role ? describeRole(move.role) : "item"}`;
    case "cell":
      return `cell ${move.side === "left" || move.side === "right" ? "on the " : ""}${move.side}`;
    case "inside":
      return "first item inside this one";
    case "outside":
      return "item around this one";
    case "first":
    case "current":
      return `${move.to} item`;
  }
}
