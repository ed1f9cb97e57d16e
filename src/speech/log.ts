import type { Announcement } from "./announcement";

/** An action and everything that was spoken until the next one. */
export interface Turn {
  /** Completes "after …": `activating the "Save" button`. */
  action: string;
  /** The turn read the page from its top. */
  isWalk: boolean;
  speech: Announcement[];
  /** What a failure that follows should add. */
  note?: string;
}

/** Everything heard during one visit, in order. It goes on across page loads. */
export class AnnouncementLog {
  readonly turns: Turn[] = [];
  readonly all: Announcement[] = [];
  private latest: Turn = { action: "starting the reader", isWalk: false, speech: [] };

  onBegin: (turn: Turn) => void = () => {};

  /** The last action's turn. Its speech is "the announcement". */
  get current(): Turn {
    return this.latest;
  }

  begin(action: string, isWalk = false): void {
    this.latest = { action, isWalk, speech: [] };
    this.turns.push(this.latest);
    this.onBegin(this.latest);
  }

  add(announcement: Announcement): void {
    this.latest.speech.push(announcement);
    this.all.push(announcement);
  }

  /** Starts a scratch turn. The function that it returns drops all that was added since. */
  setAside(): () => void {
    const { latest } = this;
    const [turns, all] = [this.turns.length, this.all.length];
    this.latest = { ...latest, speech: [] };
    return () => {
      this.latest = latest;
      this.turns.length = turns;
      this.all.length = all;
    };
  }

  /** What was heard since the latest walk began or the latest page loaded. */
  onThisPage(): Announcement[] {
    const walk = this.turns.findLastIndex((turn) => turn.isWalk);
    const speech = this.turns.slice(Math.max(walk, 0)).flatMap((turn) => turn.speech);
    return speech.slice(speech.findLastIndex(({ cause }) => cause === "page load") + 1);
  }
}
