// The steps that a run knows, learnt from Cucumber's messages: ours and the team's own.
import { CucumberExpression, ParameterType, ParameterTypeRegistry } from "@cucumber/cucumber-expressions";
import type { Envelope } from "@cucumber/messages";
import { nearestStep, QUOTED } from "./nearest-step";

const ARTICLE = /^(?:an?|the)$/;
const CAPITALISED = ["I", "VoiceOver", "NVDA", "Orca"];

export class Vocabulary {
  private readonly registry = new ParameterTypeRegistry();
  private readonly sources: string[] = [];
  private readonly patterns: RegExp[] = [];
  private readonly mended = new Map<string, string>();

  learn({ parameterType, stepDefinition }: Envelope): void {
    if (parameterType) {
      const { name, regularExpressions } = parameterType;
      this.registry.defineParameterType(new ParameterType(name, [...regularExpressions], null));
    }
    if (stepDefinition?.pattern.type === "CUCUMBER_EXPRESSION") {
      this.add(new CucumberExpression(stepDefinition.pattern.source, this.registry));
    } else if (stepDefinition) {
      // Messages leave out a pattern's flags. These err towards leaving the team's own steps as they are.
      this.patterns.push(new RegExp(stepDefinition.pattern.source, "is"));
    }
  }

  add({ source, regexp }: CucumberExpression): void {
    this.sources.push(source);
    this.patterns.push(regexp);
  }

  defines(text: string): boolean {
    return this.patterns.some((pattern) => pattern.test(text));
  }

  /** The defined step that the text is, apart from spacing, case, articles or a full stop; else the text. */
  mend(text: string): string {
    const mended =
      this.mended.get(text) ?? (this.defines(text) ? text : readings(text).find((each) => this.defines(each)));
    this.mended.set(text, mended ?? text);
    return mended ?? text;
  }

  /** The defined step that looks most like the text, and how alike they are, from 0 to 1. */
  nearest(text: string): ReturnType<typeof nearestStep> {
    return nearestStep(text, this.sources);
  }

  /** A line for each undefined step, naming the nearest real one. */
  suggest(texts: Iterable<string>): string[] {
    return [...texts]
      .filter((text) => !this.defines(text))
      .map((text) => `Undefined step: ${text}\n  The nearest real step is: ${this.nearest(text)?.step}`);
  }
}

/** What the writer may have meant, most likely first. Quoted text is never changed. */
function readings(text: string): string[] {
  const words = text
    .replace(/[\s.]+$/, "")
    .split(QUOTED)
    .flatMap((part, index) => (index % 2 ? part : part.replace(/\p{Cf}/gu, "").split(/\s+/)))
    .filter(Boolean);
  const cased = words.map((word) =>
    QUOTED.test(word)
      ? word
      : (CAPITALISED.find((name) => name.toLowerCase() === word.toLowerCase()) ?? word.toLowerCase()),
  );
  const articleSlips = cased.flatMap((word, index) =>
    (ARTICLE.test(word)
      ? [[], ["the"], ["a"]]
      : [
          ["the", word],
          ["a", word],
        ]
    ).map((fix) => cased.toSpliced(index, 1, ...fix)),
  );
  return [words, cased, ...articleSlips].flatMap((reading) => [reading.join(" "), `${reading.join(" ")}:`]);
}
