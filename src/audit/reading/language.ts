import { pageFacts } from "../../app/web/injected/audit/elements";
// A reader picks its voice by `lang`, so a wrong one garbles words that look right in a log.
import { READERS } from "../../readers/catalogue";
import type { Passage } from "../../speech/announcement";
import { describeLanguage, isLanguage, parseLanguage } from "../../speech/language";
import type { Check } from "../check";
import type { Item, Sweep } from "../sweep";
import { loadMisfit } from "./language-fit";

/** Tags for text that is in no one language. */
const NO_LANGUAGE = /^(?:zxx|und|mul|mis|x)(?:-|$)/i;

/** A stretch of the page's own words under one declared language. */
interface Stretch extends Passage {
  item: Item;
}

/** Nothing when the tag names no language. */
function codeOf(tag: string): string | undefined {
  const [primary = ""] = tag.trim().split("-");
  if (!/^[a-z]{2,3}$/i.test(primary) || describeLanguage(primary).startsWith("the unknown")) return undefined;
  return new Intl.Locale(primary).language;
}

/** The item's name without the reader's own words for roles and states, which are English on any page. */
function stretchesOf(item: Item): Stretch[] {
  const { subject, announcement } = item;
  const passages = announcement.passages ?? [];
  let start = announcement.text.indexOf(subject.name);
  if (start < 0) return [];
  return passages.flatMap(({ text, language }) => {
    const own = text.slice(Math.max(0, start), Math.max(0, start + subject.name.length));
    start -= text.length;
    return /\p{L}/u.test(own) ? { text: own, language, item } : [];
  });
}

async function isCode(sweep: Sweep, { item }: Stretch): Promise<boolean> {
  return sweep.isWithin(await item.spot(), "pre,code,samp,kbd,[translate=no]");
}

async function checkPassages(sweep: Sweep, stretches: Stretch[], pageTag: string): Promise<void> {
  const misfit = await loadMisfit();
  const sentences = new Intl.Segmenter("en", { granularity: "sentence" });
  const codes = new Map([...new Set(stretches.map(({ language }) => language))].map((tag) => [tag, codeOf(tag)]));
  const pageCode = codeOf(pageTag) ?? "";
  const judge = (text: string, tag: string): string | undefined => {
    const code = codes.get(tag);
    // In an audit, axe-core finds such a tag, on the element that has it.
    if (!code)
      return tag === pageTag || (!sweep.ledger.isStrict && sweep.ledger.wants("valid-lang"))
        ? undefined
        : `The lang "${tag}" names no language.`;
    const found = misfit(text, code, pageCode);
    const sample = sweep.visit.secrets.mask(text).replace(/^(.{80}).+$/su, "$1…");
    return (
      found && `"${sample.trim()}" reads as ${describeLanguage(found)}, but is spoken as ${describeLanguage(tag)}.`
    );
  };

  const runs: Stretch[][] = [];
  for (const stretch of stretches.filter(({ language }) => language && !NO_LANGUAGE.test(language))) {
    const run = runs.at(-1);
    if (run?.[0]?.language === stretch.language) run.push(stretch);
    else runs.push([stretch]);
  }
  const report = ({ item }: Stretch, problem: string): Promise<void> => sweep.report("language-of-part", problem, item);
  const judgeTogether = (labels: Stretch[]): string | undefined =>
    labels[0] && judge(labels.map(({ text }) => text).join(" "), labels[0].language);

  for (const run of runs) {
    const before = sweep.ledger.size;
    for (const stretch of run) {
      const parts = new Set([stretch.text, ...Array.from(sentences.segment(stretch.text), ({ segment }) => segment)]);
      const problem = [...parts].map((part) => judge(part, stretch.language)).find(Boolean);
      if (problem && !(await isCode(sweep, stretch))) await report(stretch, problem);
    }
    // Labels that are too short to judge one by one, such as a menu's, may be plain together.
    if (sweep.ledger.size > before || !judgeTogether(run)) continue;
    const labels: Stretch[] = [];
    for (const stretch of run) if (!(await isCode(sweep, stretch))) labels.push(stretch);
    const problem = judgeTogether(labels);
    if (problem) await report(labels[0] as Stretch, problem);
  }
}

/** Without `wanted`, any language will do, and a reader that cannot tell languages checks only the page's tag. */
export function language(wanted?: string): Check {
  const wantedTag = wanted && parseLanguage(wanted);
  return {
    expectation: `the page to be announced in ${wanted ?? "its own language"}`,
    subject: "words",
    async run(sweep) {
      const { visit } = sweep;
      if (wanted) visit.require("tell languages");
      const { lang: tag } = await sweep.inPage(pageFacts);
      const tells = READERS[visit.matrix.reader].abilities.includes("tell languages");
      const stretches = tells ? (await sweep.items()).flatMap(stretchesOf) : [];
      const isOverridden = (each: Stretch): boolean => !!wantedTag && !isLanguage(each.language, wantedTag);
      const problems: [unknown, string][] = [
        [!tag, "The page declares no language, so a reader keeps its own voice."],
        [!codeOf(tag), `The page's lang "${tag}" names no language.`],
        [wantedTag && !isLanguage(tag, wantedTag), `The page declares ${describeLanguage(tag)}.`],
        [stretches.length && stretches.every(isOverridden), "Another lang overrides the page's for all of its words."],
      ];
      const problem = problems.find(([holds]) => holds)?.[1];
      if (problem) {
        const about = { text: stretches[0]?.item.text ?? "", place: "html" };
        await sweep.report("language-of-page", problem, about);
      }
      if (!tells) sweep.notes.add("This reader cannot tell languages, so only the page's lang attribute was checked.");
      else if (stretches.length) await checkPassages(sweep, stretches, tag);
      return tells ? stretches.length : 1;
    },
  };
}
