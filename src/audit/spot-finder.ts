// Finds the elements of a reader's stops. Those that are asked for together are found together, which is far cheaper.
import { setImmediate as endOfTurn } from "node:timers/promises";
import { awaitPresented, takePresented } from "../app/web/injected/audit/presented";
import type { Stop } from "../readers/reader";
import type { Spot, Sweep } from "./sweep";

export class SpotFinder {
  private gathering: { stops: Stop[]; spots: Promise<(Spot | undefined)[]> } | undefined;
  private latest: Promise<unknown> = Promise.resolve();

  constructor(private readonly sweep: Sweep) {}

  async find(stop: Stop): Promise<Spot | undefined> {
    if (!this.gathering) {
      const stops: Stop[] = [];
      const spots = this.latest.then(() => endOfTurn()).then(() => this.findAll(stops));
      this.gathering = { stops, spots };
      this.latest = spots.catch(() => {});
    }
    const { stops, spots } = this.gathering;
    const index = stops.push(stop) - 1;
    return (await spots)[index];
  }

  private async findAll(stops: Stop[]): Promise<(Spot | undefined)[]> {
    this.gathering = undefined;
    const { sweep } = this;
    const presented = new Map<string | undefined, Spot>();
    if (stops.length > 1 && stops.some(({ present }) => present)) {
      await sweep.inFrames(awaitPresented);
      await sweep.answer(Promise.all(stops.map((stop) => stop.present?.())));
      for (const [frame, pairs] of await sweep.inFrames(takePresented))
        for (const [stop, id] of pairs) presented.set(stop, { frame, id });
    }
    const spots: (Spot | undefined)[] = [];
    for (const stop of stops) spots.push(presented.get(stop.id) ?? (await sweep.spotOf(await stop.element?.())));
    return spots;
  }
}
