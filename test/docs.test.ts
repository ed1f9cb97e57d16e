import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import { ROOT } from "./support/cucumber";

const read = (file) => readFileSync(file, "utf8");
const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => file.endsWith(ending))
    .map((file) => join(ROOT, folder, file));

/** As GitHub makes them of headings. */
const anchorsOf = (file) =>
  [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .trim()
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function broken(file, link, folder) {
  const [path, anchor] = link.split("#");
  const target = path ? join(folder, path) : file;
  const isSound = existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
  return isSound ? [] : `${relative(ROOT, file)}: ${link}`;
}

test("every link in the docs leads to a file, and to a heading if it names one", () => {
  const pages = [
    ...filesIn("docs", ".md"),
    ...["README.md", "CHANGELOG.md", "bench/README.md"].map((file) => join(ROOT, file)),
  ];
  const links = pages.flatMap((file) =>
    [...read(file).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => [file, link]),
  );
  expect(links.length).to.be.above(40);
  expect(links.flatMap(([file, link]) => broken(file, link, dirname(file)))).to.eql([]);
});

test("every page that a message or a comment names is there", () => {
  const mentions = filesIn("src", ".ts").flatMap((file) =>
    (read(file).match(/\bdocs\/[\w-]+\.md(?:#[\w-]+)?/g) ?? []).map((link) => [file, link]),
  );
  expect(mentions).not.to.eql([]);
  expect(mentions.flatMap(([file, link]) => broken(file, link, ROOT))).to.eql([]);
});
