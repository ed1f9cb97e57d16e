import { CouldNotTest } from "../errors";
import { describeMatrix } from "../readers/matrix";
import type { Announcement } from "../speech/announcement";
import { isPartRole, parseRole, ROLE_WORDS } from "../speech/roles";
import { walk } from "../visit/moving";
import { maskedSpeech, openMasked } from "../visit/output";
import { stopsOf } from "../visit/stops";
import { tabThrough } from "../visit/tabbing";
import type { Visit } from "../visit/visit";
import { print, printJson, warn } from "./output";
import { cleaningUp, type Flags, settingsFor, visiting } from "./pages";

type Reading = (visit: Visit) => Promise<Announcement[]>;

export async function run(page: string, flags: Flags & { only?: string }): Promise<void> {
  const read = readingOf(flags.only);
  const settings = await settingsFor(flags);
  await cleaningUp(() =>
    visiting(page, settings, async (visit, address) => {
      await openMasked(visit, address);
      const announcements = maskedSpeech(visit, await read(visit));
      if (flags.json) return printJson({ page: visit.secrets.mask(page), announcements, matrix: visit.matrix });
      print(announcements.map(({ text }) => text));
      if (!announcements.length) warn(`The reader announced ${flags.only ? `no ${flags.only}` : "nothing"}.`);
      warn(describeMatrix(visit.matrix));
    }),
  );
}

function readingOf(only: string | undefined): Reading {
  if (only === undefined) {
    return async (visit) => {
      const title = visit.announcement.filter(({ cause }) => cause === "page load");
      await walk(visit);
      return [...title, ...visit.announcement];
    };
  }
  if (/^tab[ -]?stops?$/i.test(only)) return (visit) => tabThrough(visit).then(() => visit.announcement);
  const role = parseRole(only);
  if (!role) throw new CouldNotTest(`--only cannot be "${only}". Give tab-stops, or one of ${ROLE_WORDS.join(", ")}.`);
  return async (visit) => {
    const speech: Announcement[] = [];
    await visit.reader.scrollThrough?.();
    for await (const stop of stopsOf(visit, role)) speech.push(...(isPartRole(role) ? await stop.land() : stop.speech));
    return speech;
  };
}
