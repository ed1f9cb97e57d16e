import { execFileSync } from "node:child_process";
import { release } from "node:os";
import { voiceOver } from "@guidepup/guidepup";
import { MOUNT_POINT } from "@guidepup/guidepup/lib/macOS/VoiceOver/preferences/constants";
import { sharedDesktopDriver } from "../shared-desktop/driver";
import { Phrases } from "./phrases";
import { VoiceOverRemote } from "./remote";
import { ifRunning, tell } from "./script";

/** They go into Guidepup's portable preferences, not the user's own. A hint would replace the phrase before it. */
const SETTINGS = { SCRShouldOutputVOInstructions: false };

const APP = "/System/Library/CoreServices/VoiceOver.app";

export const driver = sharedDesktopDriver(() => ({
  title: "VoiceOver",
  remedy:
    'Run "npx @guidepup/setup setup" once on this Mac and "npx @guidepup/setup install" in this project, and answer any permission prompt.',
  missingSystem: () => (voiceOver.detect() ? undefined : "macOS"),
  async findRunning() {
    try {
      execFileSync("pgrep", ["-x", "VoiceOver"], { stdio: "ignore" });
      return "VoiceOver";
    } catch (error) {
      // Guidepup's own check takes every failure for "not running". Only status 1 means that.
      if ((error as { status?: number }).status === 1) return undefined;
      throw error;
    }
  },
  // The two ways in which Guidepup starts it.
  restartCommand: () =>
    Number.parseInt(release(), 10) >= 27 ? ["open", "-a", APP] : [`${APP}/Contents/MacOS/VoiceOverStarter`],
  lastResort: () => [
    ["osascript", "-e", ifRunning("quit")],
    ["hdiutil", "detach", MOUNT_POINT],
  ],
  async start() {
    await voiceOver.start({ capture: false, settings: SETTINGS });
    const phrases = new Phrases();
    // Without leave to use AppleScript, VoiceOver starts and takes keys, and all its speech reads as silence.
    await phrases.arm();
    // Guidepup's `version` is that of its preferences.
    return new VoiceOverRemote(await tell("return version"), phrases);
  },
  stop: () => voiceOver.stop(),
}));
