import { native } from "../dom";
import { confinement, isExposed } from "./exposure";
import { joinSentences } from "./sentences";
import type { Spoken, Utterance, Voice } from "./voice";

export interface View {
  /** Tells one reading of the page from another. */
  id: string;
  /** Left out when the asker has this reading already. */
  utterances?: Utterance[];
  /** The index of the cursor's utterance. A half stands for a place between two. */
  at: number;
}

export type Cursor = ReturnType<typeof createCursor>;

/** The reading cursor, and the page as the reader last read it. */
export function createCursor(voice: Voice) {
  let reading: { id: string; root: Node; spoken: Spoken[] } | undefined;
  let isStale = true;
  let node: Node | undefined;
  let hasLeftFocus = false;
  /** Keeps the place when the node is removed. */
  const place = document.createRange();

  function put(target: Node | undefined, isByReading: boolean): void {
    node = target;
    hasLeftFocus = isByReading;
    if (target && native(target).parentNode) place.selectNode(target);
  }

  function indexIn(spoken: Spoken[]): number {
    if (!node) return -0.5;
    const own = spoken.findIndex((each) => each.node === node);
    if (own >= 0) return own;
    const next = spoken.findIndex((each) => native(each.node).isConnected && place.comparePoint(each.node, 0) >= 0);
    return (next < 0 ? spoken.length : next) - 0.5;
  }

  async function view(known: string | undefined): Promise<View> {
    const root = confinement();
    if (isStale || reading?.root !== root) {
      isStale = false;
      const spoken = root ? await voice.walk(root) : [];
      for (const each of spoken) each.utterance.isWithheld = !isExposed(each.node);
      joinSentences(spoken);
      reading = { id: String(Math.random()), root, spoken };
    }
    const { id, spoken } = reading;
    return { id, utterances: id === known ? undefined : spoken.map(({ utterance }) => utterance), at: indexIn(spoken) };
  }

  return {
    view,
    put,
    nodeAt: (id: string, index: number): Node | undefined =>
      reading?.id === id ? reading.spoken[index]?.node : undefined,
    state: () => ({ node, hasLeftFocus }),
    invalidate(): void {
      isStale = true;
    },
  };
}
