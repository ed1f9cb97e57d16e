// Each parser takes an option or a variable's text. Its error completes "EARSHOT_X …".
import { Secrets } from "../speech/secrets";

export type Parser<Value> = (value: unknown) => Value;

function refuse(value: unknown, allowed: string): never {
  throw new Error(`is ${new Secrets().mask(JSON.stringify(value))}, but it must be ${allowed}.`);
}

export const text: Parser<string> = (value) =>
  typeof value === "string" && value.trim() ? value.trim() : refuse(value, "text that is not empty");

export function oneOf<Choice extends string>(choices: readonly Choice[]): Parser<Choice> {
  return (value) =>
    choices.find((choice) => choice === String(value).trim().toLowerCase()) ??
    refuse(value, `one of ${choices.join(", ")}`);
}

export const commands: Parser<Record<string, string>> = (value) => {
  try {
    const given = typeof value === "string" ? JSON.parse(value) : value;
    if (typeof given !== "object" || Array.isArray(given)) throw new TypeError();
    return Object.fromEntries(Object.entries(given).map(([name, command]) => [name, text(command)]));
  } catch {
    throw new Error('must be an object of names and commands, such as {"editor": "mousepad"}.');
  }
};

export const flag: Parser<boolean> = (value) => {
  const word = String(value).toLowerCase();
  if (["1", "true", "yes", "on"].includes(word)) return true;
  if (["0", "false", "no", "off"].includes(word)) return false;
  return refuse(value, "1 or 0 (true, false, yes, no, on and off work too)");
};

export function wholeNumber(least: number, most: number, unit: string): Parser<number> {
  return (value) => {
    const number = /^\d+$/.test(String(value)) ? Number(value) : Number.NaN;
    return number >= least && number <= most ? number : refuse(value, `a whole number of ${unit}, ${least} to ${most}`);
  };
}

export const webAddress: Parser<string> = (value) => {
  const address = text(value);
  return /^https?:\/\//i.test(address) && URL.canParse(address)
    ? new URL(address).href
    : refuse(value, "an http or https address, such as http://localhost:3000");
};

export const locale: Parser<string> = (value) => {
  try {
    return new Intl.Locale(text(value).replaceAll("_", "-")).toString();
  } catch {
    return refuse(value, "a language tag, such as en-GB");
  }
};

export interface Size {
  width: number;
  height: number;
}

export const size: Parser<Size> = (value) => {
  const spelt =
    typeof value === "object" ? `${(value as Size | null)?.width}x${(value as Size | null)?.height}` : value;
  const [width = 0, height = 0] = /^(\d+)\s*(?:x|×|by)\s*(\d+)$/i.exec(String(spelt))?.slice(1).map(Number) ?? [];
  return [width, height].every((side) => side >= 1 && side <= 10_000)
    ? { width, height }
    : refuse(value, "a width and a height of 1 to 10000 pixels, such as 1280x720");
};

/** A regular expression, in a form that survives the trip to a worker as JSON. */
export type Pattern = Pick<RegExp, "source" | "flags">;

export const patterns: Parser<Pattern[]> = (value) =>
  Array.isArray(value) && value.every((each) => typeof each?.source === "string" && typeof each.flags === "string")
    ? value.map(({ source, flags }) => ({ source, flags }))
    : refuse(value, "a list of regular expressions, such as [/\\d{4}-\\d\\d-\\d\\d/]");
