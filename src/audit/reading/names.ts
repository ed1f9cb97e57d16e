import { isComboList, isPicture } from "../../app/web/injected/audit/elements";
import type { Subject } from "../../speech/announcement";
import { describeRole, fitsRole, type RoleQuery } from "../../speech/roles";
import { soundOf } from "../alike";
import type { Check } from "../check";
import type { RuleId } from "../rules/catalogue";
import type { CriterionNumber } from "../rules/criteria";
import type { Item, Sweep } from "../sweep";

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

/** What a missing name breaks, by role. */
const CRITERIA: [RoleQuery["word"], CriterionNumber][] = [
  ["image", "1.1.1"],
  ["heading", "2.4.6"],
  ["link", "2.4.4"],
  ["control", "4.1.2"],
  ["dialog", "4.1.2"],
];
const GENERIC =
  /^(?:click|click me|click here|button|link|image|img|picture|photo|graphic|icon|spacer|untitled|alt|label|undefined|null|object object)$/;

function ruleFor({ role }: Subject, fault: string): RuleId {
  if (role === "image") return "image-name";
  return fault.includes("no name") ? "name-missing" : fault.includes("symbols") ? "name-symbols" : "name-is-file";
}

async function mayNeedNoName(sweep: Sweep, { subject: { role }, spot: find }: Item): Promise<boolean> {
  const spot = (role === "list box" || role === "image") && (await find());
  return !!spot && (role === "image" ? !(await sweep.ask(spot, isPicture)) : sweep.ask(spot, isComboList));
}

export function names(role: RoleQuery): Check {
  return {
    expectation: `every ${describeRole(role)} to have a name`,
    subject: describeRole(role),
    async run(sweep) {
      const items = await sweep.items(role);
      for (const item of items) {
        const fault = faultInName(item.subject);
        if (!fault) continue;
        const rule = ruleFor(item.subject, fault);
        const criterion = CRITERIA.find(([word]) => fitsRole(item.subject, { word }))?.[1] ?? "1.3.1";
        const kind = (await mayNeedNoName(sweep, item)) ? "advice" : undefined;
        await sweep.report(
          rule,
          `The ${item.subject.role} ${fault}.`,
          item,
          rule === "name-is-file" ? {} : { criterion, kind },
        );
      }
      return items.length;
    },
  };
}

export async function genericNames(sweep: Sweep): Promise<void> {
  for (const item of [...(await sweep.items({ word: "button" })), ...(await sweep.items({ word: "image" }))]) {
    const { name, role } = item.subject;
    const words = soundOf(name.replace(/[[\]]/g, ""));
    // "Link" and "Image" are what an editor's buttons insert.
    if (GENERIC.test(words) && (role === "image" || !/^(?:link|image|picture|photo|label|icon)$/.test(words))) {
      await sweep.report("name-generic", `The name "${name}" would fit any ${role}.`, item);
    }
  }
}
