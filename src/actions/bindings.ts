// The names and keys that the declarations ask for.
import { ACTIONS } from ".";
import type { Action, Call } from "./action";

function bind(namesOf: (action: Action) => Record<string, Call["given"]> | undefined): Map<string, Call> {
  const bound = new Map<string, Call>();
  for (const action of ACTIONS) {
    for (const [name, given] of Object.entries(namesOf(action) ?? {})) {
      if (bound.has(name)) throw new Error(`Two actions are declared as "${name}".`);
      bound.set(name, { action, given });
    }
  }
  return bound;
}

/** Each call has only the inputs that its name or key fixes. */
export const MCP_NAMES = bind(({ mcp }) => mcp);
export const EXPLORE_KEYS = bind(({ explore }) => explore?.keys);
