/** What a run leaves in the reports folder. */
export const FILES = {
  transcript: "transcript.html",
  summary: "summary.md",
  run: "run.ndjson",
  cucumberHtml: "cucumber.html",
  json: "cucumber.json",
  junit: "junit.xml",
} as const;
