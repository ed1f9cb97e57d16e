// Runs the application from Cucumber's main process, so that all workers share one copy.
import type { Plugin } from "@cucumber/cucumber/api";
import { startAppServer } from "../app/web/app-server";
import { explainError } from "../errors";
import { secretsIn } from "../settings/access";
import type { Settings } from "../settings/settings";
import { Secrets } from "../speech/secrets";
import { refuse } from "./refusal";

const plugin: Plugin<Settings> = {
  type: "plugin",
  optionsKey: "earshot",
  async coordinator({ operation, options: settings, logger }) {
    const { serverCommand, baseUrl } = settings;
    if (operation !== "runCucumber" || !serverCommand || !baseUrl) return undefined;
    const secrets = new Secrets();
    for (const secret of secretsIn(settings)) secrets.add(secret);
    try {
      const { wasRunning, stop } = await startAppServer(serverCommand, baseUrl);
      if (wasRunning) logger.warn(secrets.mask(`${baseUrl} answers already, so the server command was not run.`));
      return stop;
    } catch (error) {
      return refuse(`Earshot cannot start. ${secrets.mask(explainError(error))}`);
    }
  },
};

export default plugin;
