// Guidepup installs, starts and ends NVDA. Its own client is not used: that joins the relay only with the public key
// and the installed certificate, and loses messages that arrive together.
import { nvda } from "@guidepup/guidepup";
import { deleteGuidepupConfig } from "@guidepup/guidepup/lib/windows/NVDA/config";
import { getNVDAInstallationPath } from "@guidepup/guidepup/lib/windows/NVDA/getNVDAInstallationPath";
import { quit } from "@guidepup/guidepup/lib/windows/NVDA/quit";
import { start } from "@guidepup/guidepup/lib/windows/NVDA/start";
import { sharedDesktopDriver } from "../shared-desktop/driver";
import { writeConfiguration } from "./configuration";
import { powershell, run } from "./powershell";
import { Relay } from "./relay";
import { NvdaRemote } from "./remote";

const PROGRAMS: Record<string, RegExp> = {
  NVDA: /^"nvda(?:_\w*uiAccess)?\.exe"/im,
  JAWS: /^"jfw\.exe"/im,
  Narrator: /^"Narrator\.exe"/im,
};

export const driver = sharedDesktopDriver(() => {
  let relay: Relay | undefined;
  return {
    title: "NVDA",
    remedy: 'Run "npx @guidepup/setup install" in this project, and use a desktop session that is not locked.',
    missingSystem: () => (nvda.detect() ? undefined : "Windows"),
    async findRunning() {
      const tasks = run(["tasklist", "/FO", "CSV", "/NH"]);
      return Object.keys(PROGRAMS).find((name) => PROGRAMS[name]?.test(tasks));
    },
    restartCommand() {
      // An installed NVDA runs with UI access, which can hide its path. Its installer registers the bare name.
      const path = run(powershell("(Get-Process nvda* | Select-Object -First 1).Path")).trim();
      const program = /\\nvda(?:_\w*uiAccess)?\.exe$/i.test(path) ? path : "nvda.exe";
      return powershell(`Start-Process -FilePath '${program.replace(/['‘’‚‛]/g, "$&$&")}'`);
    },
    lastResort() {
      const executable = getNVDAInstallationPath();
      return executable ? [[executable, "--quit"]] : [];
    },
    async start() {
      quit();
      const access = writeConfiguration();
      await start();
      relay = await Relay.join(access);
      const remote = new NvdaRemote(relay);
      await remote.checkSpelling();
      return remote;
    },
    async stop() {
      relay?.close();
      quit();
      deleteGuidepupConfig();
    },
  };
});
