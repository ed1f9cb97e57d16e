import { execFileSync } from "node:child_process";
import { nvda } from "@guidepup/guidepup";
import { getNVDAInstallationPath } from "@guidepup/guidepup/lib/windows/NVDA/getNVDAInstallationPath";
import { desktopDriver } from "../desktop/driver";
import { Relay } from "./relay";
import { NvdaRemote } from "./remote";

const PROGRAMS: Record<string, RegExp> = {
  NVDA: /^"nvda(?:_\w*uiAccess)?\.exe"/im,
  JAWS: /^"jfw\.exe"/im,
  Narrator: /^"Narrator\.exe"/im,
};

/** They go into a copy of the configuration that Guidepup makes for one session. */
const SETTINGS = {
  general: { language: "en" },
  keyboard: { keyboardLayout: "desktop", speakCommandKeys: false },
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

export const driver = desktopDriver(() => {
  let relay: Relay | undefined;
  return {
    title: "NVDA",
    remedy: 'Run "npx @guidepup/setup install" in this project, and use a desktop session that is not locked.',
    missingSystem: () => (nvda.detect() ? undefined : "Windows"),
    async findRunning() {
      const tasks = execFileSync("tasklist", ["/FO", "CSV", "/NH"], { encoding: "utf8", windowsHide: true });
      return Object.keys(PROGRAMS).find((name) => PROGRAMS[name]?.test(tasks));
    },
    lastResort() {
      const executable = getNVDAInstallationPath();
      return executable ? [[executable, "--quit"]] : [];
    },
    async start() {
      await nvda.start({ capture: false, settings: SETTINGS });
      relay = await Relay.join(getNVDAInstallationPath() as string);
      return new NvdaRemote(relay);
    },
    async stop() {
      relay?.close();
      await nvda.stop();
    },
  };
});
