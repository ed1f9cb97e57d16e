// Playwright's trace of a scenario. It records keys, field values and headers, so it is cleaned before it is kept.
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { BrowserContext } from "playwright";
import { MASK, type Secrets } from "../speech/secrets";

const CREDENTIAL_HEADER = /authorization|cookie|token|secret|key|session|signature|password/i;
const CREDENTIAL_LISTS = new Set(["cookies", "localStorage"]);
const FILLED_PASSWORD = /\["INPUT",\{(?=[^{}]*"type":"password")(?=[^{}]*"__playwright_value_":"[^"])/i;

/** Without the film strip, whose pictures could not be cleaned. */
export async function startTrace(context: BrowserContext): Promise<void> {
  await context.tracing.start({ snapshots: true });
}

/** Gives the trace with its credentials masked, or nothing if a password field was filled in it. */
export async function finishTrace(context: BrowserContext, secrets: Secrets): Promise<Uint8Array | undefined> {
  const folder = await mkdtemp(join(tmpdir(), "earshot-trace-"));
  try {
    const path = join(folder, "trace.zip");
    await context.tracing.stop({ path });
    return clean(unzipSync(await readFile(path)), secrets);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function clean(files: Record<string, Uint8Array>, secrets: Secrets): Uint8Array | undefined {
  for (const [name, bytes] of Object.entries(files)) {
    if (/\.(?:trace|network)$/.test(name)) {
      const text = strFromU8(bytes);
      if (FILLED_PASSWORD.test(text)) return undefined;
      const events = text.split("\n").filter(Boolean);
      files[name] = strToU8(events.map((event) => `${cleanEvent(event, secrets)}\n`).join(""));
    } else if (/\.(?:html|json|txt|xml)$/.test(name)) {
      const text = strFromU8(bytes);
      const masked = secrets.mask(text);
      if (masked !== text) files[name] = strToU8(masked);
    }
  }
  return zipSync(files);
}

function cleanEvent(event: string, secrets: Secrets): string {
  return JSON.stringify(JSON.parse(event), (key, value) => {
    if (typeof value === "string") return key === "password" ? MASK : secrets.mask(value);
    if (CREDENTIAL_LISTS.has(key) && Array.isArray(value)) return value.map((each) => ({ ...each, value: MASK }));
    return typeof value?.value === "string" && CREDENTIAL_HEADER.test(value.name) ? { ...value, value: MASK } : value;
  });
}
