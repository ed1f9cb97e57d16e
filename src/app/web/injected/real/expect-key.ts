const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];
const world = globalThis as { earshotKey?: { arrival: Promise<boolean>; giveUp(): void } };

/** A reader is told of a key apart from the page, so only the page can say when the key has reached it. */
export function expectKey(type: "keydown" | "keyup"): void {
  world.earshotKey?.giveUp();
  let resolve = (_: boolean): void => {};
  const arrival = new Promise<boolean>((settle) => {
    resolve = settle;
  });
  const end = (hasArrived: boolean): void => {
    removeEventListener(type, notice, true);
    resolve(hasArrived);
  };
  const notice = ({ key }: KeyboardEvent): unknown => MODIFIERS.includes(key) || end(true);
  addEventListener(type, notice, true);
  world.earshotKey = { arrival, giveUp: () => end(false) };
}

/** A key that has taken its document away has arrived. */
export function awaitKey(): Promise<boolean> | boolean {
  return world.earshotKey?.arrival ?? true;
}
