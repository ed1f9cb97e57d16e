import type { Subject } from "../speech/announcement";
import { describeRole, fitsRole, type RoleQuery } from "../speech/roles";
import type { Check } from "./check";
import { WCAG } from "./criteria";
import type { Criterion } from "./finding";

const PICTURE = "png|jpe?g|gif|svg|webp|avif|bmp|tiff?|ico|heic";
const DOCUMENT = "pdf|docx?|xlsx?|pptx?|od[tsp]|csv|zip|mp[34]|mov|webm";
const FILE_NAME = new RegExp(
  String.raw`^(?:\S+\.(?:${PICTURE}|${DOCUMENT})(?:\?\S*)?|(?:img|dsc[nf]?|pxl)[_-]?\d{3,}[\d_-]*)$`,
  "i",
);
const ENDS_AS_PICTURE = new RegExp(String.raw`\.(?:${PICTURE})$`, "i");

/** What is wrong with a name. Completes "The button …". */
export function faultInName({ name, role }: Subject): string | undefined {
  const spoken = name.replace(/\p{Default_Ignorable_Code_Point}/gu, "").trim();
  if (!spoken) return "has no name";
  if (!/[\p{L}\p{N}]/u.test(spoken)) return "has only symbols for a name";
  const isFile = FILE_NAME.test(spoken) || (role === "image" && ENDS_AS_PICTURE.test(spoken));
  return isFile ? "has a file name for a name" : undefined;
}

const CRITERIA: [RoleQuery["word"], Criterion][] = [
  ["image", WCAG.nonText],
  ["heading", WCAG.headingsAndLabels],
  ["link", WCAG.linkInContext],
  ["control", WCAG.nameRoleValue],
  ["dialog", WCAG.nameRoleValue],
];

export function names(role: RoleQuery): Check {
  return {
    expectation: `every ${describeRole(role)} to have a name`,
    subject: describeRole(role),
    async run(sweep) {
      const items = await sweep.items(role);
      for (const item of items) {
        const fault = faultInName(item.subject);
        if (!fault) continue;
        const criterion = CRITERIA.find(([word]) => fitsRole(item.subject, { word }))?.[1] ?? WCAG.relationships;
        await sweep.report({ check: "names", problem: `The ${item.subject.role} ${fault}.`, criterion }, item);
      }
      return items.length;
    },
  };
}
