/** The browser draws a media player's controls itself, and changes them with no sign in the DOM. */
export function watchPlayers(nextFrame: () => Promise<unknown>) {
  const ownPlayers = ["audio", "video"].map((tag) => document.getElementsByTagName(tag));
  const drawnAs = new WeakMap<Element, string>();

  /** Waits until the controls have been laid out, which takes a frame. Tells whether there are any players. */
  async function settle(roots: ShadowRoot[]): Promise<boolean> {
    const players = [...ownPlayers, ...roots.map((root) => root.querySelectorAll("audio,video"))].flatMap(
      (list) => [...list] as HTMLMediaElement[],
    );
    let hasChanged = false;
    for (const player of players) {
      const state = player.controls ? `${player.clientWidth} ${player.clientHeight} ${player.readyState > 0}` : "";
      hasChanged ||= state !== (drawnAs.get(player) ?? "");
      drawnAs.set(player, state);
    }
    if (hasChanged) await nextFrame();
    return players.length > 0;
  }

  return { settle };
}
