// A real reader's cursor. No reader has a place before the first item, or says that it has reached the last.
import type { Application } from "../../app/application";
import { CouldNotTest } from "../../errors";
import { LIMITS } from "../../limits";
import type { Announcement } from "../../speech/announcement";
import type { RoleQuery } from "../../speech/roles";
import type { Move } from "../reader";
import type { Backend, Host, Reply } from "./backend";
import { hasRole, isField, itemIn } from "./subjects";

type Direction = "next" | "previous";
type Speech = Announcement[] | undefined;

/** A move that starts from the top goes to the first item with the role, if it has one. */
export type Journey = Move & { role?: RoleQuery };

const TOP_WORDS = "Top of the page";
/** Some items are silent, and nested ones can share their place and their words, so one try proves nothing. */
const TRIES = 3;
const MOST_REPEATS = 50;

function gistOf(speech: Announcement[]): string {
  const item = itemIn(speech);
  return item ? `${item.role} ${item.name}` : (speech.at(-1)?.text ?? "");
}

export class Cursor {
  /** On the marker before the first item. */
  isParked = false;
  /** A search that found nothing has left the cursor elsewhere. */
  hasStrayed = false;
  /** A reader starts a page on its first item, or where it last was at that address (NVDA's browseMode.py). */
  private isAtStart = true;
  /** The item is unknown when it was focus that brought the cursor here. */
  private here: { place: string | undefined; gist?: string } | undefined;
  /** The places passed since the cursor last did anything but go on in one direction. */
  private run: { direction: Direction; places: Set<string> } | undefined;
  private repeats = 0;

  constructor(
    private readonly app: Application,
    private readonly backend: Backend,
    private readonly host: Host,
  ) {}

  /** Something other than a move of ours has taken the cursor along. */
  follow(to: "new page" | "item"): void {
    this.here = this.run = undefined;
    this.isAtStart = to === "new page";
  }

  async isBeforeFirstItem(): Promise<boolean> {
    const { app } = this;
    return (this.isParked || (this.isAtStart && app.opensAtTop)) && !app.hasDialogBox && !(await app.focusId());
  }

  async step(move: Journey): Promise<Speech> {
    this.hasStrayed = false;
    const isAtStart = move.to !== "first" && (await this.isBeforeFirstItem());
    if (isAtStart && move.to === "previous") return undefined;
    const isFromTop = move.to === "first" || (isAtStart && (move.to === "next" || move.to === "current"));
    const speech = await (isFromTop ? this.goFromTop(move.role) : this.go(move));
    await this.unpark(!!speech);
    if (speech && (isFromTop || move.to !== "current")) this.isAtStart = false;
    return speech;
  }

  /** Puts the cursor before the first item, until `unpark`. Tells whether the application has such a place. */
  async park(): Promise<boolean> {
    const { app, backend, host } = this;
    this.isParked = await app.addTopMarker(TOP_WORDS);
    if (!this.isParked) return false;
    for (let tries = 0; tries < TRIES; tries++) {
      await host.unheard(() => backend.listen(async () => {}));
      const speech = this.arrive(await backend.move({ to: "first" }));
      if (speech?.some(({ text }) => text.includes(TOP_WORDS))) return true;
      // Focus is in the browser's own controls.
      await app.bringToFront();
    }
    throw new CouldNotTest(
      `${backend.title} could not be moved to the top of the page. A menu or dialog of the browser may be open.`,
    );
  }

  /** A reader speaks of the marker's removal only if it is still on it. */
  async unpark(hasLeft: boolean): Promise<void> {
    if (!this.isParked) return;
    this.isParked = false;
    const remove = (): Promise<void> => this.backend.listen(() => this.app.removeTopMarker());
    await (hasLeft ? remove() : this.host.unheard(remove));
    // Every place after the marker has shifted.
    this.follow(hasLeft ? "item" : "new page");
  }

  private async goFromTop(role: RoleQuery | undefined): Promise<Speech> {
    if (!(await this.park())) {
      const speech = this.arrive(await this.backend.move({ to: "first" }));
      return !speech || !role || hasRole(speech, role) ? speech : this.toRole("next", role);
    }
    const speech = await this.go({ to: "next", role });
    if (speech || !role || this.hasStrayed) return speech;
    // On a busy machine Orca can, rarely, miss an item that is there.
    await this.park();
    return this.go({ to: "next", role });
  }

  private async go(move: Journey): Promise<Speech> {
    if (move.to === "current") return (await this.backend.move(move))?.speech;
    if ((move.to === "next" || move.to === "previous") && move.role) return this.toRole(move.to, move.role);
    const speech = await this.advance(move);
    return speech && this.backend.alwaysNamesFields ? this.withName(speech) : speech;
  }

  private async toRole(to: Direction, role: RoleQuery): Promise<Speech> {
    const move: Move = (await this.backend.hasJump(role)) ? { to, role } : { to };
    for (let moves = 0; moves < LIMITS.itemsInWalk; moves++) {
      const speech = await this.advance(move);
      if (speech && hasRole(speech, role)) return this.withName(speech);
      if (speech) continue;
      this.hasStrayed = moves > 0;
      return undefined;
    }
    throw new CouldNotTest(`The page has more than ${LIMITS.itemsInWalk} items. Test a shorter page.`);
  }

  /** Coming from a label, a reader leaves it out of the field's speech. */
  private async withName(speech: Announcement[]): Promise<Announcement[]> {
    const field = itemIn(speech);
    if (!isField(field) || field?.name) return speech;
    const again = await this.backend.describeItem();
    const named = itemIn(again);
    return again && named?.name && named.role === field?.role ? [...speech.slice(0, -1), ...again.slice(-1)] : speech;
  }

  /** One move that goes somewhere, or nothing. Equal words are no sign of the end: neighbours may read the same. */
  private async advance(move: Journey): Promise<Speech> {
    const direction = (move.to === "next" || move.to === "previous") && !move.role ? move.to : undefined;
    const places = (this.run?.direction === direction && this.run?.places) || new Set<string>();
    this.here ??= { place: await this.backend.locate?.() };
    for (let tries = 0; tries < TRIES; tries++) {
      const reply = await this.backend.move(move);
      if (!reply || (reply.place && places.has(reply.place))) return undefined;
      if (reply.place && reply.isPlaceUnique) places.add(reply.place);
      const speech = this.hasMoved(reply) ? this.arrive(reply) : undefined;
      this.run = direction && { direction, places };
      if (speech) return speech;
    }
    return undefined;
  }

  private arrive(reply: Reply | undefined): Speech {
    this.run = undefined;
    this.here = reply && { place: reply.place, gist: gistOf(reply.speech) };
    return reply?.speech.length ? reply.speech : undefined;
  }

  private hasMoved({ speech, place }: Reply): boolean {
    if (!speech.length) return false;
    const isSame = this.here?.gist === gistOf(speech);
    if (place !== undefined) return place !== this.here?.place || (this.here.gist !== undefined && !isSame);
    this.repeats = isSame ? this.repeats + 1 : 0;
    if (this.repeats < MOST_REPEATS) return true;
    throw new CouldNotTest(
      `${this.backend.title} said the same ${MOST_REPEATS} times and does not tell where its cursor is, so the end of the page cannot be found. Move by role or by name instead.`,
    );
  }
}
