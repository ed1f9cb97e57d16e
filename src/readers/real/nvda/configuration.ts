// The copy of Guidepup's NVDA configuration that one run uses.
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  createGuidepupConfig,
  resolveSessionUserConfigPath,
  setConfig,
} from "@guidepup/guidepup/lib/windows/NVDA/config";
import { PLUGIN } from "./plugin";

/** The names are those of NVDA's config/configSpec.py. */
const SETTINGS = {
  general: { language: "en" },
  development: { enableScratchpadDir: true },
  keyboard: { keyboardLayout: "laptop", speakCommandKeys: false },
  mouse: { enableMouseTracking: false },
  virtualBuffers: {
    // One item a line, and lines as long as NVDA allows.
    useScreenLayout: false,
    maxLineLength: 250,
    autoSayAllOnPageLoad: false,
    // A change of mode is spoken, so that the driver knows the mode.
    passThroughAudioIndication: false,
  },
};

export interface RelayAccess {
  key: string;
  /** NVDA writes a new one here when Guidepup's is within 30 days of expiry (_remoteClient/server.py). */
  certificatePath: string;
}

/**
 * The relay listens on every interface, and NVDA has no setting for its address. It carries speech and takes keys, and
 * Guidepup's key for it is public, so each run has its own.
 */
export function writeConfiguration(): RelayAccess {
  const [key, folder] = [`earshot-${randomUUID()}`, resolveSessionUserConfigPath()];
  createGuidepupConfig();
  setConfig({ ...SETTINGS, remote: { controlServer: { key } } });
  const plugins = join(folder, "scratchpad", "globalPlugins");
  mkdirSync(plugins, { recursive: true });
  writeFileSync(join(plugins, "earshot.py"), PLUGIN);
  return { key, certificatePath: join(folder, "remoteAccess", "localRelay", "NvdaRemoteRelay.pem") };
}
