/** A visit's actions, and the clock that its waits go by. */
export class PageTime {
  /** The number of the latest action. Documents mark their work with it. */
  action = 1;
  /** Work from this action on belongs to the current announcement. */
  ownSince = 1;
  /** Time in which only timers and animations are outstanding may be skipped. */
  maySkip = false;
  /** The longest wait, in milliseconds. */
  timeout = 0;
  /** The action whose work has been waited for in vain for a whole timeout. */
  outwaited = 0;
  /** How far the page's date is ahead of the real one. */
  skipped = 0;
  private drift = 0;

  /** Real time, plus what was skipped, less what the reader's own listening took. */
  now(): number {
    return performance.now() + this.drift;
  }

  addDrift(ms: number): void {
    this.drift += ms;
  }
}
