// Takes in the elements that a reader presents: see `Stop.present`.
import { listen } from "../events";
import { idOf } from "./elements";

const world = globalThis as { earshotPresented?: [stop: string, id: number][] };

export function awaitPresented(): void {
  if (world.earshotPresented) return;
  const presented: [string, number][] = [];
  let stop = "";
  world.earshotPresented = presented;
  listen("presenting", ({ detail }) => {
    stop = detail;
  });
  listen("presented", ({ relatedTarget }) => relatedTarget && presented.push([stop, idOf(relatedTarget as Element)]));
}

export const takePresented = (): [stop: string, id: number][] => world.earshotPresented?.splice(0) ?? [];
