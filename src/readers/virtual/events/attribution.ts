// Says which action a change in a page goes back to.
import type { Origin } from "../../../app/web/injected/outlook";
import type { PageTime } from "../../../app/web/page-time";
import type { PageDocument } from "../document";

interface Known {
  /** The action during which it arrived, and the one that sent for it. */
  arrivedIn: number;
  loadedBy: number;
  /** The live regions in which the page's own clocks have spoken before any action. */
  selfTalking: Set<number>;
}

export class Attribution {
  private readonly documents = new WeakMap<PageDocument, Known>();
  private leaving: { action: number; during: number } | undefined;

  constructor(private readonly time: PageTime) {}

  /** A script has begun to load another page in the tab. */
  noteLeaving(document: PageDocument, origin: Origin): void {
    this.leaving = { action: this.actionOf(document, origin), during: this.time.action };
  }

  /** `region` is the DOM node id of the live region that changed. */
  actionOf(document: PageDocument, { action, latest, isStanding }: Origin, region = 0): number {
    const known = this.know(document);
    // A tab that was in the background has not been told of the actions since.
    if ((latest || known.arrivedIn) < this.time.action) return this.time.action;
    if (!isStanding) return action || known.loadedBy;
    // A clock that was silent until an action, such as one that saves drafts, is taken to answer it.
    if (!latest) known.selfTalking.add(region);
    return known.selfTalking.has(region) && region ? known.loadedBy : latest || known.loadedBy;
  }

  private know(document: PageDocument): Known {
    const { leaving, time } = this;
    const known = this.documents.get(document) ?? {
      arrivedIn: time.action,
      loadedBy: leaving?.during === time.action ? leaving.action : time.action,
      selfTalking: new Set<number>(),
    };
    this.documents.set(document, known);
    return known;
  }
}
