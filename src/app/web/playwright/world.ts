import type { Session } from "./session";

export const OWN_WORLD = "earshot";

/**
 * Playwright makes a world in every document, as hidden from the page as ours. Each world adds a tenth to the cost of
 * loading a small page, so the reader moves in with Playwright. Only a tab where nothing runs yet can be asked.
 */
export async function worldToShare(session: Session): Promise<string> {
  let world = OWN_WORLD;
  const note = ({ context }: { context: { name: string } }): void => {
    if (context.name.startsWith("__playwright_utility_world")) world = context.name;
  };
  session.on("Runtime.executionContextCreated", note);
  await Promise.all([session.send("Runtime.enable"), session.send("Runtime.disable")]);
  session.off("Runtime.executionContextCreated", note);
  return world;
}
