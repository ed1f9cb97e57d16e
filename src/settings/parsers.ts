// Each parser takes an option or a variable's text. Its error completes "EARSHOT_X …".
import { Secrets } from "../speech/secrets";

export type Parser<Value> = (value: unknown) => Value;

export function refuse(value: unknown, allowed: string): never {
  throw new Error(`is ${new Secrets().mask(JSON.stringify(value))}, but it must be ${allowed}.`);
}

export const text: Parser<string> = (value) =>
  typeof value === "string" && value.trim() ? value.trim() : refuse(value, "text that is not empty");

export function oneOf<Choice extends string>(choices: readonly Choice[]): Parser<Choice> {
  return (value) =>
    choices.find((choice) => choice === String(value).trim().toLowerCase()) ??
    refuse(value, `one of ${choices.join(", ")}`);
}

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
