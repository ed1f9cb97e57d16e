// Loaded into the run of an MCP client's feature. It judges each step as it is about to run, after outlines are filled in.
import { BeforeStep } from "@cucumber/cucumber";
import { CouldNotTest } from "../src/errors";
import { checkAddress, checkKeys, confine, FILES_REMEDY, type Permissions } from "../src/mcp/confinement";
import { Secrets } from "../src/speech/secrets";
import { sessionOf } from "./session";
import { asFailure, UNTIMED } from "./step";

BeforeStep(UNTIMED, async function ({ pickleStep: { text } }) {
  const session = sessionOf(this);
  const allowed: Permissions = this.parameters.earshotPermissions;
  const argument = (pattern: RegExp): string | undefined => pattern.exec(text)?.[1]?.replaceAll('\\"', '"');
  const address = argument(/^I am on \W(.*?)\W(?: with status -?\d+)?$/s);
  const keys = argument(/^I press \W(.*?)\W(?: -?\d+ times?)?$/s);
  const variable = argument(/^I type the secret \W(.*?)\W(?: into the .* field)?$/s);
  try {
    if (variable !== undefined && !allowed.allowSecret?.includes(variable)) {
      throw new CouldNotTest(`The user can allow this secret by starting the server with --allow-secret ${variable}.`);
    }
    if (allowed.allowFiles) return;
    if (address !== undefined) await checkAddress(session.settings, address, allowed);
    if (keys !== undefined) checkKeys(session.settings, keys, allowed);
    if (text.startsWith("the transcript should match")) throw new CouldNotTest(`A baseline is a file. ${FILES_REMEDY}`);
    // Each scenario's first step opens a page or does nothing, so there is nothing to confine before it.
    if (session.visit) confine(session.visit, allowed);
  } catch (error) {
    throw asFailure(error, session.visit?.secrets ?? new Secrets());
  }
});
