// VoiceOver tells only its last phrase, which stays the same through silence and through a repeat alike.
import { setTimeout as pause } from "node:timers/promises";
import { CouldNotTest } from "../../../errors";
import { withoutHints } from "../../../speech/dialects/interpret";
import { VOICEOVER } from "../../../speech/dialects/voiceover";
import { POLL_MS, type SpeechSource, type Utterance } from "../shared-desktop/speech-capture";
import { tell, VoiceOverStopped } from "./script";

/** Spoken before each action, so that whatever follows it is new. */
const MARK = "Earshot mark";
const REMEDY = 'In VoiceOver Utility, turn on "Allow VoiceOver to be controlled with AppleScript".';
const MARK_POLLS = 50;
const MOST_FAILURES = 5;
/** Guidepup's estimate, at the speech rate of its preferences. */
const WORDS_A_SECOND = 7.5;

export class Phrases implements SpeechSource {
  /** A long answer comes in chunks, each of which replaces the last phrase. Guidepup waits about as long. */
  readonly gapMs = 1500;
  isAlive = true;
  private last = "";
  private early: Utterance[] = [];

  async drain(): Promise<Utterance[]> {
    const phrase = await this.read();
    const isNew = phrase !== "" && phrase !== this.last;
    if (isNew) this.last = phrase;
    const text = isNew && phrase !== MARK ? withoutHints(VOICEOVER, phrase).trim() : "";
    return [...this.early.splice(0), ...(text ? [{ text }] : [])];
  }

  async arm(): Promise<void> {
    for (let polls = 0; this.last !== MARK; polls++) {
      if (polls === MARK_POLLS) {
        throw new CouldNotTest(`VoiceOver does not tell what it says. ${REMEDY}`);
      }
      // Other speech may cut the mark off.
      if (polls % 10 === 0) await tell(`output "${MARK}"`);
      await pause(POLL_MS);
      this.early = await this.drain();
    }
  }

  speakingMs({ text }: Utterance): number {
    return (text.split(" ").length / WORDS_A_SECOND) * 1000;
  }

  /** A reader that cannot be heard must not pass for one that is silent. */
  private async read(): Promise<string> {
    for (let failures = 1; ; failures++) {
      try {
        return await tell("return content of last phrase");
      } catch (cause) {
        if (failures < MOST_FAILURES && !(cause instanceof VoiceOverStopped)) continue;
        this.isAlive = false;
        throw cause instanceof VoiceOverStopped
          ? cause
          : new CouldNotTest(`VoiceOver's speech could not be read. ${REMEDY}`, { cause });
      }
    }
  }
}
