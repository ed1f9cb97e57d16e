// Sent to the page as source text, so it uses nothing from outside itself.

/** Orca is told of a key apart from the page, so only the page can say when the key has reached it. */
export function expectKey(actsOnRelease: boolean): { arrival: Promise<void> } {
  const type = actsOnRelease ? "keyup" : "keydown";
  const arrival = new Promise<void>((resolve) => {
    const notice = ({ key }: KeyboardEvent): void => {
      if (["Shift", "Control", "Alt", "Meta"].includes(key)) return;
      removeEventListener(type, notice, true);
      resolve();
    };
    addEventListener(type, notice, true);
  });
  return { arrival };
}
