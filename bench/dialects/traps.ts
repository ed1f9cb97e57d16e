// Speech in which a role or a state could be invented.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Role } from "../../src/speech/roles";

const ROOT = join(__dirname, "..", "..");

/** The sentences of our dependencies' READMEs: real prose, much of it about buttons, links and lists. */
export function readProse(): string[] {
  const { packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));
  const files = Object.keys(packages).flatMap((folder) => (folder ? join(ROOT, folder, "README.md") : []));
  const lines = files.filter(existsSync).flatMap((file) =>
    readFileSync(file, "utf8")
      .replace(/```[\s\S]*?```/g, "")
      .split("\n"),
  );
  const sentences = lines.flatMap((line) =>
    line
      .replace(/^[#>*\s-]+/, "")
      .trim()
      .split(/(?<=\.) (?=[A-Z])/),
  );
  return [...new Set(sentences.filter((sentence) => /^[A-Za-z][\w ,.'!?-]+$/.test(sentence)))];
}

/** Names made of the readers' own words. */
export const NAMES = [
  ..."edit link button menu search table list image entry form main tab required selected"
    .split(" ")
    .flatMap((word) => [word, word.replace(/^./, (letter) => letter.toUpperCase())]),
  ...["Edit link", "Copy link", "Upload image", "Main menu", "New entry", "Remove selected", "Show collapsed"],
  ...["Add radio button", "Contact form", "Page 2 of 3", "See heading level 6", "More information", "Mark as checked"],
];

/** How each reader says an item with a name, in parts. */
export const TEMPLATES: Record<string, Partial<Record<Role, (name: string) => string[]>>> = {
  voiceover: {
    link: (name) => [`link ${name}`],
    button: (name) => [`${name} button`],
    heading: (name) => [`heading level 2 ${name}`],
    "text field": (name) => [`${name} edit text`],
  },
  nvda: {
    link: (name) => ["link", name],
    button: (name) => ["button", name],
    heading: (name) => ["heading", "level 2", name],
    "text field": (name) => [name, "edit"],
  },
  orca: {
    link: (name) => [`${name} link.`],
    button: (name) => [`${name} push button.`],
    heading: (name) => [`${name} heading level 2.`],
    "text field": (name) => [`${name} entry.`],
  },
};
