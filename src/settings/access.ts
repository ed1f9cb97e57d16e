// The settings that let a visit into a guarded site. Their errors never repeat the value.
import { validateHeaderName, validateHeaderValue } from "node:http";
import type { Parser } from "./parsers";

export interface Credentials {
  username: string;
  password: string;
}

/** Masking a shorter header, such as "1" or "true", would only garble the reports. */
const SHORTEST_SECRET = 6;

export const credentials: Parser<Credentials> = (value) => {
  const given = typeof value === "string" ? /^(?<username>[^:]*):(?<password>.*)$/s.exec(value)?.groups : value;
  const { username, password } = (given ?? {}) as Partial<Credentials>;
  if (typeof username === "string" && typeof password === "string") return { username, password };
  throw new Error('must be "user:password", or an object with a username and a password.');
};

export const headers: Parser<Record<string, string>> = (value) => {
  try {
    const given = typeof value === "string" ? JSON.parse(value) : value;
    if (typeof given !== "object" || Array.isArray(given)) throw new TypeError();
    for (const [name, content] of Object.entries(given)) {
      validateHeaderName(name);
      validateHeaderValue(name, (content as string).trim());
    }
    return { ...given };
  } catch {
    throw new Error('must be an object of header names and one-line texts, such as {"X-Token": "abc"}.');
  }
};

/** A service's key is often in the address. */
export const endpoint: Parser<string> = (value) => {
  const address = String(value).trim();
  if (/^(?:wss?|https?):\/\//i.test(address) && URL.canParse(address)) return address;
  throw new Error("must be a ws, wss, http or https address, such as ws://localhost:3000/.");
};

/** What must be masked, should a page repeat it. */
export function secretsIn(settings: { httpCredentials?: Credentials; headers?: Record<string, string> }): string[] {
  const { httpCredentials: login, headers = {} } = settings;
  // "Bearer abc" and "id=abc" may be repeated without their first word.
  const values = Object.values(headers).flatMap((value) => [value, ...value.split(/(?:^|;\s*)[\w-]+[ =]/)]);
  return [
    ...(login ? [login.password, Buffer.from(`${login.username}:${login.password}`).toString("base64")] : []),
    ...values.filter((value) => value.length >= SHORTEST_SECRET),
  ];
}
