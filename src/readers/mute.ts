/** Tells a driver when to drop speech, such as that of a search's journey. Calls may nest. */
export class Mute {
  private depth = 0;

  get isOn(): boolean {
    return this.depth > 0;
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.depth++;
    try {
      return await work();
    } finally {
      this.depth--;
    }
  }
}
