// The step that starts a native program. Its command comes from the settings, never from a feature's text.
import { CouldNotTest } from "../errors";
import { nearest } from "../speech/nearest";
import type { Visit } from "./visit";

export async function openApplication(visit: Visit, name: string): Promise<void> {
  const { applications = {} } = visit.settings;
  const names = Object.keys(applications);
  if (!names.includes(name)) {
    const example = `Set EARSHOT_APPLICATIONS, or the applications option, to such as {"${name}": "mousepad"}.`;
    throw new CouldNotTest(
      `There is no application "${name}". ${names.length ? `Did you mean "${nearest(name, names, 1)}"?` : example}`,
    );
  }
  visit.require("read native programs");
  visit.log.begin(`opening the "${name}" application`);
  await visit.openProgram({ name, command: applications[name] as string });
}
