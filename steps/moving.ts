import { When } from "@cucumber/cucumber";
import type { RoleQuery } from "../src/speech/roles";
import { move, moveToTarget, moveToText, walk } from "../src/visit/moving";
import { tabThrough, tabTo } from "../src/visit/tabbing";
import { UNTIMED, withVisit } from "../support/step";

When(
  "I move through the page",
  UNTIMED,
  withVisit((visit) => walk(visit)),
);

When(
  "I move the (VoiceOver )cursor to the first item",
  UNTIMED,
  withVisit((visit) => move(visit, { to: "first" })),
);

When(
  "I move the (VoiceOver )cursor to the next item",
  UNTIMED,
  withVisit((visit) => move(visit, { to: "next" })),
);

When(
  "I move the (VoiceOver )cursor to the previous item",
  UNTIMED,
  withVisit((visit) => move(visit, { to: "previous" })),
);

When(
  "I move the (VoiceOver )cursor to the next {spokenRole}",
  UNTIMED,
  withVisit((visit, role: RoleQuery) => move(visit, { to: "next", role })),
);

When(
  "I move the (VoiceOver )cursor to the previous {spokenRole}",
  UNTIMED,
  withVisit((visit, role: RoleQuery) => move(visit, { to: "previous", role })),
);

When(
  "I move the (VoiceOver )cursor to the {quoted} {spokenRole}",
  UNTIMED,
  withVisit((visit, name: string, role: RoleQuery) => moveToTarget(visit, { name, role })),
);

When(
  "I move the (VoiceOver )cursor to {quoted}",
  UNTIMED,
  withVisit((visit, text: string) => moveToText(visit, text)),
);

When(
  "I move the (VoiceOver )cursor to the cell above",
  UNTIMED,
  withVisit((visit) => move(visit, { to: "cell", side: "above" })),
);

When(
  "I move the (VoiceOver )cursor to the cell below",
  UNTIMED,
  withVisit((visit) => move(visit, { to: "cell", side: "below" })),
);

When(
  "I move the (VoiceOver )cursor to the cell on the left",
  UNTIMED,
  withVisit((visit) => move(visit, { to: "cell", side: "left" })),
);

When(
  "I move the (VoiceOver )cursor to the cell on the right",
  UNTIMED,
  withVisit((visit) => move(visit, { to: "cell", side: "right" })),
);

When(
  "I enter the item",
  UNTIMED,
  withVisit((visit) => move(visit, { to: "inside" })),
);

When(
  "I leave the item",
  UNTIMED,
  withVisit((visit) => move(visit, { to: "outside" })),
);

When(
  "I ask for the current item",
  UNTIMED,
  withVisit((visit) => move(visit, { to: "current" })),
);

When(
  "I tab through the page",
  UNTIMED,
  withVisit((visit) => tabThrough(visit)),
);

When(
  "I tab to the {quoted} {spokenRole}",
  UNTIMED,
  withVisit((visit, name: string, role: RoleQuery) => tabTo(visit, { name, role })),
);
