import { join } from "node:path";
import type { IConfiguration } from "@cucumber/cucumber/api";
import { FILES } from "../reporting/files";
import type { Settings } from "../settings/settings";
import { importable } from "./importable";

/** What a run prints, and Cucumber's own reports. The plugin writes the others. */
export function formats({ reports, console }: Settings): Pick<IConfiguration, "format" | "formatOptions"> {
  return {
    format: [
      [importable(join(__dirname, "console"))],
      [importable(join(__dirname, "cucumber-html")), join(reports, FILES.cucumberHtml)],
      ["json", join(reports, FILES.json)],
    ],
    formatOptions: { printAttachments: false, earshotConsole: console },
  };
}
