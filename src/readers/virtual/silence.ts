// Why text that is on the page was not spoken.

import type { Diagnosis, Obstacle } from "../../app/web/injected/virtual/diagnosis";
import type { Phrase } from "../../speech/phrase";
import { describeRole, fitsRole, type RoleQuery } from "../../speech/roles";
import type { Connection } from "./connection";
import type { Silence } from "./events/live-speech";
import type { Moments } from "./events/moments";
import type { AxNode } from "./tree/node";
import { roleOf } from "./tree/roles";

/** Each completes `"Saved" …`. */
const OBSTACLES: Record<Obstacle, string> = {
  hidden: "is on the page, but it is hidden: it is not displayed, so no reader gets it.",
  "aria-hidden": 'is on the page, but it is hidden from readers by aria-hidden="true".',
  inert: "is on the page, but it is hidden from readers by the inert attribute.",
  modal: "is on the page, but it is behind a modal dialog, which keeps the reader from it.",
  "title only":
    "is only in the page's title. Readers differ on a title that changes without a page load: move focus instead.",
  gone: "was put on the page and removed again, before the browser told the reader of it or outside any live region.",
};

const SILENCES: Record<Silence, string> = {
  "came with its text":
    "is in a live region that was inserted or shown with its text already in it. Readers differ on that, and many stay silent. Put the region on the page first, and fill it later.",
  "switched off": 'is in a live region that is switched off by aria-live="off".',
  busy: 'is in a live region that is still marked aria-busy="true".',
  "not relevant": "is in a live region whose aria-relevant leaves this kind of change out.",
  unchanged:
    "is in a live region, but the region's text did not change. Readers differ on repeating it, and many do not.",
};

type Found = Omit<Diagnosis, "region"> & { region?: number };

/** `cursor` is where the reader is. `role` is given when the text was looked for as a name. */
export async function explainSilence(
  connection: Connection,
  moments: Moments,
  cursor: AxNode | undefined,
  { text }: Phrase,
  role: RoleQuery | undefined,
): Promise<string | undefined> {
  for (const document of connection.documents.values()) {
    const sheet = await document.unlessGone(document.fetchSheet<Found | undefined>("diagnose", text));
    if (!sheet?.data) continue;
    const { obstacle, isNew, region } = sheet.data;
    const silence =
      region === undefined ? undefined : moments.regionsOf(document).silences.get(sheet.ids[region] as number);
    const isOnField = !!cursor && fitsRole({ role: roleOf(cursor) ?? "text" }, { word: "field" });
    const untied = "It is not tied to the field by a label, aria-describedby or aria-errormessage.";

    if (obstacle) return `"${text}" ${OBSTACLES[obstacle]}`;
    if (role) {
      const remedy = fitsRole({ role: "text field" }, role) ? " It is not tied to the field by a label." : "";
      return `"${text}" is on the page, but it is not the name of any ${describeRole(role)}.${remedy}`;
    }
    if (silence) return `"${text}" ${SILENCES[silence]}`;
    if (isOnField && region === undefined) return `"${text}" is on the page, but in no live region. ${untied}`;
    if (isNew && region === undefined) {
      return `"${text}" appeared on the page, but it is in no live region and focus did not move to it.`;
    }
    if (!isNew) return `"${text}" is on the page, but it did not change, and neither focus nor the cursor moved to it.`;
  }
  return undefined;
}
