// Finds, in a feature's text, the secrets that its steps would use. A step that never runs can tell of none.
import { generateMessages } from "@cucumber/gherkin";
import { IdGenerator, type Source } from "@cucumber/messages";
import type { Reach } from "../actions/action";
import { PASSWORD_NAME, Secrets } from "../speech/secrets";
import { readStep } from "./declared-steps";

const ADDRESS_WITH_USER = /\bhttps?:\/\/[^\s/?#"]+@[\w.[\]:-]+/gi;
const PLACEHOLDER = /<[^<>]+>/;
const QUOTED = /(?<=["“„«‘']).*?(?<!\\)(?=["“”»’'](?:\s|\.?$))/g;
/** A step, also one that is commented out or has a slip in its keyword, which Gherkin would not give as one. */
const STEP_LINE = /^[^\n|"<]{0,200}?\b(I\s.*["“”»’'].*)$/gim;
/** Too likely to be what it says to hide what is typed there. */
const ORDINARY_NAME = /(?:mail|address|name|search|town|city|country|phone|date|quantity|amount|title|message)\W*$/i;

export class SecretsInSteps {
  /** What steps type into a field that could prove to be a password field, with the files that have them. */
  private readonly doubted = new Map<string, Set<string>>();
  private readonly reaches = new Map<string, Reach>();

  constructor(
    private readonly secrets: Secrets,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** A feature's text is sent before its scenarios are, so its examples must be filled in ahead of Cucumber. */
  read({ data, uri, mediaType }: Source): void {
    const texts = [...data.matchAll(STEP_LINE)].map(([, text = ""]) => text.trim());
    const filledIn = new Set<string>();
    if (PLACEHOLDER.test(texts.join("\n")) || /^\s*\|/m.test(data)) {
      const options = { includePickles: true, newId: IdGenerator.incrementing() };
      const pickles = generateMessages(data, uri, mediaType, options).flatMap(({ pickle }) => pickle ?? []);
      for (const { text } of pickles.flatMap(({ steps }) => steps)) if (/^I\s/i.test(text)) filledIn.add(text);
    }
    for (const text of [...texts, ...filledIn]) {
      const { variable, typed } = this.reachOf(text);
      if (variable && Object.hasOwn(this.env, variable)) this.secrets.add(this.env[variable] ?? "");
      if (!typed || (PLACEHOLDER.test(typed.text) && !filledIn.has(text))) continue;
      if (PASSWORD_NAME.test(typed.field ?? "")) this.secrets.addPassword(typed.text);
      else if (!ORDINARY_NAME.test(typed.field ?? "")) {
        this.doubted.set(typed.text, (this.doubted.get(typed.text) ?? new Set<string>()).add(uri));
      }
    }
    for (const [address] of [data, ...filledIn].join("\n").matchAll(ADDRESS_WITH_USER)) {
      this.secrets.addCredentialsOf(address);
    }
  }

  /** Had the step typed into a password field, it would have said so. */
  stepPassed(text: string): void {
    const { typed } = this.reaches.get(text) ?? {};
    if (typed) this.doubted.delete(typed.text);
  }

  /** What is still in doubt in one file, or in all. */
  doubts(uri?: string): Secrets {
    return asPasswords([...this.doubted].flatMap(([text, files]) => (uri === undefined || files.has(uri) ? text : [])));
  }

  doubtsAmong(stepTexts: string[]): Secrets {
    const typed = stepTexts.flatMap((text) => this.reaches.get(text)?.typed?.text ?? []);
    return asPasswords(typed.filter((text) => this.doubted.has(text)));
  }

  private reachOf(text: string): Reach {
    let reach = this.reaches.get(text);
    if (!reach) {
      const call = readStep(text);
      reach = call ? call.action.reaches(call.given) : guessReach(text);
      this.reaches.set(text, reach);
    }
    return reach;
  }
}

function asPasswords(texts: string[]): Secrets {
  const secrets = new Secrets();
  for (const text of texts) secrets.addPassword(text);
  return secrets;
}

/** For a step that is mistyped or a team's own: the first quoted text, if a later one names a password field. */
function guessReach(text: string): Reach {
  const [first, ...rest] = text.match(QUOTED) ?? [];
  return first && rest.some((name) => PASSWORD_NAME.test(name)) ? { typed: { text: first } } : {};
}
