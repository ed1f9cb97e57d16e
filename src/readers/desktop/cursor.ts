// Tells whether a move went anywhere. Neither reader says so at the end of a page.
import { CouldNotTest } from "../../errors";
import type { Announcement } from "../../speech/announcement";

export interface Arrival {
  speech: Announcement[];
  /** Nothing when the reader does not tell. */
  place: string | undefined;
}

/** Nested containers can share their place and their words, so one move that seems to go nowhere proves nothing. */
const TRIES = 3;
const MOST_REPEATS = 50;

/** Containers are named only on the way in, so only the item itself is compared. */
function itemOf({ speech }: Arrival): string {
  const last = speech.at(-1);
  const subject = last?.subjects.at(-1);
  return subject ? `${subject.role} ${subject.name}` : (last?.text ?? "");
}

export class Cursor {
  /** The item is unknown when it was focus that brought the cursor here. */
  private here: { place: string | undefined; item?: string } | undefined;
  private repeats = 0;

  constructor(private readonly title: string) {}

  get isKnown(): boolean {
    return !!this.here;
  }

  forget(): void {
    this.here = undefined;
  }

  startAt(place: string | undefined): void {
    this.here = { place };
  }

  arriveAt(arrival: Arrival): Announcement[] {
    this.here = { place: arrival.place, item: itemOf(arrival) };
    return arrival.speech;
  }

  /** `move` gives nothing when the reader refuses it. */
  async advance(move: () => Promise<Arrival | undefined>): Promise<Announcement[] | undefined> {
    for (let tries = 0; tries < TRIES; tries++) {
      const arrival = await move();
      if (!arrival) return undefined;
      if (this.hasMoved(arrival)) return this.arriveAt(arrival);
    }
    return undefined;
  }

  private hasMoved(arrival: Arrival): boolean {
    if (!arrival.speech.length) return false;
    const { place, item } = this.here ?? {};
    const isSame = item === itemOf(arrival);
    if (arrival.place !== undefined) return arrival.place !== place || (item !== undefined && !isSame);
    this.repeats = isSame ? this.repeats + 1 : 0;
    if (this.repeats < MOST_REPEATS) return true;
    throw new CouldNotTest(
      `${this.title} said the same ${MOST_REPEATS} times and does not tell where its cursor is, so the end of the page cannot be found. Move by role or by name instead.`,
    );
  }
}
