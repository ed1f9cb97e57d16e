import { runAppleScript } from "@guidepup/guidepup/lib/macOS/runAppleScript";
import { cleanSpokenPhrase } from "@guidepup/guidepup/lib/macOS/VoiceOver/cleanSpokenPhrase";
import { CouldNotTest } from "../../../errors";

const STOPPED = "earshot: not running";

/** A script for VoiceOver that does not start it, as a bare `tell` would. Give it fixed text only. */
export function ifRunning(command: string): string {
  return `if application "VoiceOver" is not running then return "${STOPPED}"\ntell application "VoiceOver" to ${command}`;
}

export class VoiceOverStopped extends CouldNotTest {}

export async function tell(command: string): Promise<string> {
  const answer = (await runAppleScript<string | undefined>(ifRunning(command))) ?? "";
  if (answer === STOPPED)
    throw new VoiceOverStopped("VoiceOver has stopped. It is started again for the next scenario.");
  return cleanSpokenPhrase(answer);
}
