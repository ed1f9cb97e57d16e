// Orca's reading cursor, moved with the keys that its users press.
import type { JSHandle } from "playwright";
import { holdsAny } from "../../app/web/injected/orca/holds";
import { landmarkKindAtCaret } from "../../app/web/injected/orca/landmark-kind";
import { addTopMarker } from "../../app/web/injected/orca/top-marker";
import type { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import { LIMITS } from "../../limits";
import type { Announcement } from "../../speech/announcement";
import { fitsRole, type RoleQuery } from "../../speech/roles";
import { joinParts } from "../../speech/wording";
import type { Side } from "../reader";
import { hasRole } from "../stepwise/reader";
import type { Ear, Mode, Reply } from "./ear";
import { askFrames } from "./frames";
import { CELL_COMMANDS, COMMANDS, JUMPS, NEXT_FIELD } from "./keys";
import { NOWHERE } from "./messages";
import { inUsualOrder, landmarkName, withLandmark } from "./phrases";

type Direction = "next" | "previous";
type Speech = Announcement[] | undefined;

/** Orca is silent at the end of the page, but also on a few items, such as an empty paragraph. */
const SILENT_MOVES = 3;
const FRUITLESS_JUMPS = 100;
const TOP_WORDS = "Top of the page";

export class Cursor {
  /** Orca takes a move of focus that follows one of its own moves for an echo, and does not speak it. */
  hasJustMoved = false;
  private removeMarker: JSHandle<() => void> | undefined;
  /** The places passed since the cursor last did anything but go on in one direction. */
  private run: { direction: Direction; places: Set<string> } | undefined;

  constructor(
    private readonly ear: Ear,
    private readonly tabs: Tabs,
  ) {}

  async setMode(mode: Mode): Promise<void> {
    if (this.tabs.dialog) return;
    // The key only switches, and Orca then says which mode it is in. Outside a page there are no modes.
    for (let presses = 0; presses < 2 && this.ear.mode !== mode; presses++) await this.ear.command(COMMANDS.switchMode);
  }

  /** Puts the cursor before the first item, until `unpark`. */
  async park(): Promise<void> {
    await this.unpark();
    this.removeMarker = await this.tabs.answer(this.tabs.page.evaluateHandle(addTopMarker, TOP_WORDS));
    if (!this.removeMarker) return;
    for (let tries = 0; tries < 3; tries++) {
      await this.ear.catchUp();
      const { parts } = await this.go(COMMANDS.top);
      if (parts.some((part) => part.includes(TOP_WORDS))) return;
      // Focus is in the browser's own controls, or Orca changed mode unheard.
      await this.tabs.page.bringToFront();
      this.ear.mode = undefined;
    }
    throw new CouldNotTest(
      "Orca could not be moved to the top of the page. A menu or dialog of the browser may be open.",
    );
  }

  async unpark(): Promise<void> {
    const remove = this.removeMarker;
    this.removeMarker = undefined;
    if (!remove) return;
    // The page may have gone, and the marker with it.
    await this.tabs.answer(remove.evaluate((call) => call()).catch(() => {}));
    await this.ear.catchUp();
  }

  /** The marker goes with its page. */
  leavePage(): void {
    this.removeMarker = undefined;
  }

  get isParked(): boolean {
    return !!this.removeMarker;
  }

  async current(): Promise<Speech> {
    const { parts } = await this.ear.command(COMMANDS.whereAmI);
    this.hasJustMoved = false;
    const speech = parts.length ? await this.speechOf({ parts: inUsualOrder(parts) }) : undefined;
    const subjects = speech?.flatMap((each) => each.subjects) ?? [];
    const neutral = joinParts(speech?.map((each) => each.neutral) ?? []);
    return speech && [{ text: parts.join(" "), neutral, cause: "cursor", subjects }];
  }

  async toItem(direction: Direction): Promise<Speech> {
    const places = this.run?.direction === direction ? this.run.places : new Set<string>();
    for (let moves = 0; moves < SILENT_MOVES; moves++) {
      const reply = await this.go(COMMANDS[direction]);
      this.run = { direction, places };
      if (reply.place && places.has(reply.place)) return undefined;
      if (reply.place) places.add(reply.place);
      if (reply.parts.length) return this.speechOf(reply);
    }
    return undefined;
  }

  async toCell(side: Side): Promise<Speech> {
    return this.jump(CELL_COMMANDS[side]);
  }

  /** Orca's key for a role, if it has one that would find every such item on this page. */
  async keysFor({ word, level }: RoleQuery): Promise<string | undefined> {
    const { keys, misses } = JUMPS[word] ?? {};
    if (level) return level <= 6 ? String(level) : undefined;
    return misses && (await askFrames(this.tabs, holdsAny, misses)).includes(true) ? undefined : keys;
  }

  async toRole(direction: Direction, role: RoleQuery): Promise<Speech> {
    const keys = await this.keysFor(role);
    const back = direction === "next" ? "previous" : "next";
    const go = (way: Direction): Promise<Speech> =>
      keys ? this.jump(way === "next" ? keys : `shift+${keys}`, role) : this.toItem(way);
    let moves = 0;
    for (let speech = await go(direction); speech; speech = await go(direction)) {
      if (hasRole(speech, role)) return keys ? speech : this.withName(speech);
      if (++moves > (keys ? FRUITLESS_JUMPS : LIMITS.itemsInWalk)) {
        throw new CouldNotTest(`Orca made ${moves} moves without naming a ${role.word}, or the end of the page.`);
      }
    }
    for (; moves > 0; moves--) await go(back);
    return undefined;
  }

  /** Coming from a label, Orca leaves it out of the field's speech. Coming any other way, it does not. */
  async withName(speech: Announcement[]): Promise<Announcement[]> {
    const field = speech.at(-1)?.subjects.at(-1);
    if (!field || field.name || !fitsRole(field, { word: "field" })) return speech;
    let again = await this.current();
    if (!again?.at(-1)?.subjects.at(-1)?.name) {
      if (await this.toItem("next")) again = await this.toItem("previous");
      else if (await this.toItem("previous")) again = (await this.jump(NEXT_FIELD)) ?? (await this.toItem("next"));
    }
    return [...speech.slice(0, -1), ...(again ?? speech).slice(-1)];
  }

  /** The page or the user has moved focus, and the cursor with it. */
  followFocus(): void {
    this.run = undefined;
  }

  private async jump(keys: string, role?: RoleQuery): Promise<Speech> {
    const { parts } = await this.go(keys);
    if (!parts.length || (parts.length === 1 && NOWHERE.test(parts[0] as string))) return undefined;
    if (role?.word !== "landmark") return this.speechOf({ parts });
    const name = landmarkName(parts);
    const line = (await this.speechOf({ parts: parts.slice(name ? 1 : 0) })) ?? [];
    return withLandmark(name, line, await this.tabs.answer(this.tabs.page.evaluate(landmarkKindAtCaret)));
  }

  private async go(keys: string): Promise<Reply> {
    await this.setMode("browse");
    this.run = undefined;
    this.hasJustMoved = true;
    return this.ear.command(keys);
  }

  private async speechOf({ parts }: Reply): Promise<Speech> {
    return parts.length ? this.ear.interpreter.understand({ parts, cause: "cursor" }) : undefined;
  }
}
