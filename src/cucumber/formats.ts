import { join } from "node:path";
import type { IConfiguration } from "@cucumber/cucumber/api";
import type { Settings } from "../settings/settings";

/** What a run prints, and the reports that it writes. */
export function formats({ reports }: Settings): Pick<IConfiguration, "format" | "formatOptions"> {
  return {
    format: [
      "progress",
      ["html", join(reports, "cucumber.html")],
      ["json", join(reports, "cucumber.json")],
      ["junit", join(reports, "junit.xml")],
    ],
    formatOptions: { printAttachments: false },
  };
}
