// Puts the reader's page code together as one script.
import { createObserver, type Observer } from "./observer";
import { PARTS, type Parts } from "./parts";

export const BINDING = "earshotMoment";

function install(create: typeof createObserver, parts: Parts): void {
  const world = globalThis as unknown as { earshot?: Observer; earshotMoment(payload: string): void };
  // A frame's first real document keeps the window, and so this world, of the blank one before it.
  world.earshot?.stop();
  world.earshot = create(parts, (news) => world.earshotMoment(news));
}

const parts = Object.entries(PARTS).map(([name, part]) => `${name}: ${part}`);
export const OBSERVER_SOURCE = `(${install})(${createObserver}, { ${parts.join(", ")} })`;
