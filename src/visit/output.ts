// What may leave a visit. The log holds true speech, so the fronts pass it through here.
import { CouldNotTest, explainError, WrongSpeech } from "../errors";
import type { Announcement } from "../speech/announcement";
import type { Secrets } from "../speech/secrets";
import { open } from "./opening";
import type { Visit } from "./visit";

export function maskedSpeech({ secrets, allSpoken }: Visit, speech: Announcement[] = allSpoken): Announcement[] {
  return speech.map((each) => secrets.maskSpeech(each));
}

export function spokenLines(visit: Visit, speech?: Announcement[]): string[] {
  return maskedSpeech(visit, speech).map(({ text }) => text);
}

/** A wrong page's error is masked where it is made. Any other becomes a CouldNotTest with its causes spelt out. */
export function maskedError(error: unknown, secrets: Secrets): Error {
  return error instanceof WrongSpeech ? error : new CouldNotTest(secrets.mask(explainError(error)));
}

/** Opens an address, and from then on masks the credentials in it and in the base URL. */
export function openMasked(visit: Visit, address: string): Promise<void> {
  for (const each of [visit.settings.baseUrl ?? "", address]) visit.secrets.addCredentialsOf(each);
  return open(visit, address);
}
