// Why text that is on the page was not spoken.

import type { Diagnosis, Obstacle } from "../../app/web/injected/virtual/diagnosis";
import { DIFFERENCES } from "../../speech/differences";
import type { Phrase } from "../../speech/phrase";
import { describeRole, fitsRole, type RoleQuery } from "../../speech/roles";
import type { Connection } from "./connection";
import type { PageDocument } from "./document";
import type { Silence } from "./events/live-speech";
import type { Moments } from "./events/moments";
import { containersOf } from "./speak";
import type { Items } from "./tree/items";
import { type AxNode, closest } from "./tree/node";
import { isCell, roleOf } from "./tree/roles";
import { textOf } from "./tree/text";

/** Each completes `"Saved" …`. */
const OBSTACLES: Record<Obstacle, string> = {
  hidden: "is on the page, but it is hidden: it is not displayed, so no reader gets it.",
  "aria-hidden": 'is on the page, but it is hidden from readers by aria-hidden="true".',
  inert: "is on the page, but it is hidden from readers by the inert attribute.",
  modal: "is on the page, but it is behind a modal dialog, which keeps the reader from it.",
  "title only": `is only in the page's title. ${DIFFERENCES["new title"].fact} Move focus instead.`,
  gone: "was put on the page and removed again, before the browser told the reader of it or outside any live region.",
};

const SILENCES: Record<Silence, string> = {
  "came with its text": `is in a live region that was inserted or shown with its text already in it. ${DIFFERENCES["region with its text"].fact} Put the region on the page first, and fill it later.`,
  "switched off": 'is in a live region that is switched off by aria-live="off".',
  busy: 'is in a live region that is still marked aria-busy="true".',
  "not relevant": "is in a live region whose aria-relevant leaves this kind of change out.",
  unchanged: `is in a live region, but the region's text did not change. ${DIFFERENCES["same text"].fact}`,
};

type Found = Omit<Diagnosis, "region"> & { region?: number; silence?: Silence };

/** What the reader knows besides the page. */
export interface Circumstances {
  connection: Connection;
  moments: Moments;
  items: Items | undefined;
  /** Where the reader is. */
  cursor: AxNode | undefined;
}

/** `role` is given when the text was looked for as a name. Where the cause is not certain, nothing is said. */
export async function explainSilence(
  circumstances: Circumstances,
  phrase: Phrase,
  role: RoleQuery | undefined,
): Promise<string | undefined> {
  const places = (await findText(circumstances, phrase)).filter(({ text }) => phrase.isIn(text));
  const found =
    places.find(({ change, obstacle }) => change === "came" && !obstacle) ??
    places.find(({ change }) => change === "came" && !role) ??
    places.find(({ obstacle }) => !obstacle) ??
    places[0];
  if (!found) return undefined;
  const why = found.obstacle
    ? OBSTACLES[found.obstacle]
    : role
      ? explainName(circumstances.items, phrase, role)
      : explainUnspoken(found, circumstances, phrase);
  return why && `"${phrase.text}" ${why}`;
}

async function findText({ connection, moments }: Circumstances, { text }: Phrase): Promise<Found[]> {
  const inDocument = async (document: PageDocument): Promise<Found[]> => {
    const { data = [], ids = [] } = (await document.unlessGone(document.fetchSheet<Found[]>("diagnose", text))) ?? {};
    const { silences } = moments.regionsOf(document);
    return data.map((found) => ({ ...found, silence: silences.get(ids[found.region ?? -1] ?? 0) }));
  };
  return (await Promise.all([...connection.documents.values()].map(inDocument))).flat();
}

const isField = (node: AxNode | undefined): boolean =>
  fitsRole({ role: (node && roleOf(node)) ?? "text" }, { word: "field" });

function explainName(items: Items | undefined, phrase: Phrase, role: RoleQuery): string | undefined {
  const list = items?.list ?? [];
  const named = list.flatMap(({ node, passages }) => (passages ? (closest(node, isCell) ?? []) : node));
  const bearers = named.filter(({ name }) => phrase.isIn(name)).map((node) => roleOf(node) ?? "text");
  // It is then a part of a name, or in another place than was asked for, which the nearest names show.
  if (bearers.some((each) => fitsRole({ role: each }, { word: role.word }))) return undefined;
  const missed = `is on the page, but it is not the name of any ${describeRole(role)}.`;
  if (bearers[0]) return `${missed} The reader announces it as: ${bearers[0]}.`;
  const lacksName = (node: AxNode | undefined): boolean =>
    !!node && isField(node) && !node.name.trim() && fitsRole({ role: roleOf(node) ?? "text" }, role);
  const isLooseLabel = list.some(
    ({ passages }, at) =>
      passages && phrase.isIn(textOf(passages)) && [at + 1, at - 1].some((beside) => lacksName(list[beside]?.node)),
  );
  return isLooseLabel ? `${missed} It is not tied to the field by a label.` : missed;
}

function explainUnspoken(found: Found, { items, cursor }: Circumstances, phrase: Phrase): string | undefined {
  const { silence, region, change, hasFocus } = found;
  if (silence) return SILENCES[silence];
  if (region !== undefined) return change || hasFocus ? undefined : "is in a live region, but it did not change.";
  if (hasFocus) return undefined;
  const field = isField(cursor) ? items?.placeOf(cursor?.key ?? "")?.node : undefined;
  if (field) {
    const tied = [field, ...containersOf(field)].flatMap((node) => [
      node.name,
      node.description,
      node.element?.errorMessage,
    ]);
    if (tied.some((text) => text && phrase.isIn(text))) {
      return (
        change &&
        "is tied to the field or its group, but is read only when focus or the cursor comes there, and is in no live region."
      );
    }
    return "is on the page, but in no live region. It is not tied to the field by a label, aria-describedby or aria-errormessage.";
  }
  if (!change) return "is on the page, but it did not change, and neither focus nor the cursor moved to it.";
  return `${change === "came" ? "appeared" : "is"} on the page, but it is in no live region and focus did not move to it.`;
}
