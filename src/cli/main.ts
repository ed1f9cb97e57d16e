// The `earshot` command. A command's code is loaded only when it is run.
import { Command, CommanderError } from "commander";
import { explainError } from "../errors";
import { BROWSER_NAMES, READER_NAMES } from "../settings/settings";
import { Secrets } from "../speech/secrets";
import { VERSION } from "../version";
import { EXIT, printJson, warn } from "./output";

const program = new Command("earshot")
  .description("Tests for what a screen reader says. To run features, use cucumber-js.")
  .version(VERSION, "-v, --version", "print the version")
  .showHelpAfterError("Add --help to see the usage.")
  .addHelpText("after", "\nExit codes: 0 all is well, 1 faults were found, 2 the command could not do its work.")
  .exitOverride();

/** Each module exports `run`, which takes the arguments and then the flags, and gives the exit code. */
function command(usage: string, description: string, load: () => { run(...args: unknown[]): unknown }): Command {
  return program
    .command(usage)
    .description(description)
    .action(async (...args) => {
      try {
        process.exitCode = ((await load().run(...args)) as number | undefined) ?? EXIT.ok;
      } catch (error) {
        const message = new Secrets().mask(explainError(error));
        if (args.at(-2).json) printJson({ error: message });
        warn(message);
        process.exitCode = EXIT.couldNot;
      }
    });
}

function withReader(each: Command): Command {
  return each
    .option("--reader <name>", READER_NAMES.join(", "))
    .option("--browser <name>", BROWSER_NAMES.join(", "))
    .option("--headed", "show the browser");
}

const PAGE_HELP = `
A page is an address, a host such as localhost:3000, a file, or a path under the base URL.
The settings of this folder's Cucumber configuration apply, and a flag wins over them.`;

function withPage(each: Command): Command {
  return withReader(each)
    .option("--base-url <url>", "where paths point")
    .option("--site <folder>", "serve this folder, for a local page that loads files from above its own")
    .option("--timeout <ms>", "the longest wait for the page to rest")
    .addHelpText("after", PAGE_HELP);
}

const JSON_FLAG = ["--json", "print JSON"] as const;

command("init", "set up this project, overwriting nothing", () => require("./init")).option(...JSON_FLAG);
withPage(command("read <url|file>", "print what the reader says", () => require("./read")))
  .option("--only <kind>", "headings, landmarks, links, fields, tab-stops, or another role")
  .option(...JSON_FLAG);
const REQUESTS_FLAG = ["--allow-requests", "on a test system, let controls send what they would"] as const;
const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
withPage(command("audit <url|file...>", "audit pages, or a whole site", () => require("./audit")))
  .option("--full", "also operate each control, and run the visual rules")
  .option("--controls", "only operate each control")
  .option("--in <target>", `keep to one part of each page, such as 'the "Booking" form'`)
  .option("--rules <list>", "run only these rules, criteria or topics", collect)
  .option("--skip <list>", "leave these out", collect)
  .option("--except <row|file>", 'accept a finding: "rule | item | reason"', collect)
  .option("--crawl", "follow links on the same origin, or a sitemap")
  .option("--max-pages <count>", "where a crawl stops (100)")
  .option("--tabs <count>", "how many pages at once (up to 4, by the processors)")
  .option("--out <folder|file>", "write the report as .html, .json or .csv, or all three into a folder", collect)
  .option("--compare <file>", "mark findings as new, still open or mended since this JSON result")
  .option(...REQUESTS_FLAG)
  .option(...JSON_FLAG);
command("rules [rule...]", "list the audit's rules", () => require("./rules")).option(...JSON_FLAG);
withPage(command("generate <url|file...>", "operate each control, and write a feature", () => require("./generate")))
  .option("--out <folder|file>", "where to write it (features)")
  .option(...REQUESTS_FLAG);
withPage(
  command("explore <url|file>", "drive the reader from the keyboard, and save a feature", () => require("./explore")),
).option("--out <file>", "save the feature here on leaving");
command("sign-in <url>", "sign in by hand, and save the session for later runs", () => require("./sign-in")).option(
  "--out <file>",
  "where to save it (signed-in.json)",
);
command("steps [word...]", "list the steps, with examples", () => require("./steps")).option(...JSON_FLAG);
withReader(command("doctor", "find which readers and browsers work here", () => require("./doctor")))
  .option("--install", "install the browser if there is none")
  .option(...JSON_FLAG);
command("report <runs...>", "merge or compare saved runs", () => require("./report"))
  .option("--out <file>", "where to write it (transcript.html, or standard output for Markdown)")
  .option("--markdown", "write a summary in Markdown");
withReader(
  command("mcp", "serve the Model Context Protocol on standard input and output", () => require("../mcp/server")),
)
  .option("--allow-files", "let the client open local files and run the project's features")
  .option("--allow-secret <variable...>", "let features type these environment variables");

program.parseAsync().catch((error) => {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode ? EXIT.couldNot : EXIT.ok;
});
