// The rules of the reading checks, on speech that is given rather than heard.
import { test } from "node:test";
import { expect } from "chai";
import { links } from "../../src/audit/reading/links";
import { names } from "../../src/audit/reading/names";
import { count, landmarks } from "../../src/audit/reading/structure";
import { fitsRole } from "../../src/speech/roles";

async function run(check, ...subjects) {
  const findings = [];
  const notes = new Set();
  const items = subjects.map((subject) => ({ subject: { states: [], ...subject }, spot: async () => undefined }));
  const checked = await check.run({
    notes,
    visit: { reader: { move: async () => items[0] } },
    items: async (role) => items.filter(({ subject }) => fitsRole(subject, role)),
    report: async (rule, problem, _, { criterion } = {}) => findings.push({ rule, problem, criterion }),
    ledger: { add: async (rule, problem) => findings.push({ rule, problem }) },
  });
  return { checked, findings, notes, problems: findings.map(({ problem }) => problem) };
}

const link = (name, url = "http://a.test/") => ({ role: "link", name, url });
const problemsOf = async (check, ...subjects) => (await run(check, ...subjects)).problems;

const NAMES = {
  "has no name": ["", " \u200b "],
  "has only symbols for a name": ["×", "→ →"],
  "has a file name for a name": [
    "rota.PDF",
    " a.png ",
    "photo.jpg?v=22",
    "IMG_2041",
    "DSC0042",
    "dscn0042",
    "pxl_20240101_1",
  ],
  undefined: ["Save", "7", "Open rota.pdf", "rota.pdf download", "My photo.png", "img 2", "IMG_20", "Node.js"],
};

test("what is wrong with a name", async () => {
  for (const [fault, all] of Object.entries(NAMES)) {
    for (const name of all) {
      const expected = fault === "undefined" ? [] : [`The button ${fault}.`];
      expect(await problemsOf(names({ word: "button" }), { role: "button", name }), name).to.eql(expected);
    }
  }
  const images = ["My photo.PNG", "A .png explained", "A shed"].map((name) => ({ role: "image", name }));
  const { problems, checked } = await run(names({ word: "image" }), ...images);
  expect([problems, checked]).to.eql([["The image has a file name for a name."], 3]);
});

test("a missing name cites the criterion for its role", async () => {
  const CRITERIA = {
    image: "1.1.1",
    heading: "2.4.6",
    link: "2.4.4",
    button: "4.1.2",
    dialog: "4.1.2",
    table: "1.3.1",
  };
  for (const [role, number] of Object.entries(CRITERIA)) {
    const { findings } = await run(names({ word: role }), { role, name: "" });
    expect(findings[0].criterion, role).to.equal(number);
  }
});

const LINKS = {
  "The link's name does not say where it leads.": [
    "Click here!",
    "Read more »",
    "Learn more (opens in a new tab)",
    "More information",
    "Full details",
    "Continue reading",
    "Keep reading",
    "Further information",
    "Go",
    "En savoir plus",
    "Mehr erfahren",
    "Leer más",
    "Read about this page now",
    "Read about this page",
    "About this page here",
  ],
  "The link's name is a bare address.": [
    "https://a.test",
    " www.a.test ",
    "shop.a.test/saws",
    "git+ssh://a.test",
    "s3://saws",
    "b2.test/saws",
  ],
  "The link has no name.": [""],
  undefined: [
    "More saws",
    "About",
    "About this site",
    "Link to this page",
    "View the full page",
    "View page",
    "See www.a.test",
    "www.a.test today",
    "Node.js",
    "a.test/",
  ],
};

test("what is wrong with a link's words", async () => {
  for (const [problem, all] of Object.entries(LINKS)) {
    for (const name of all)
      expect(await problemsOf(links(), link(name)), name).to.eql(problem === "undefined" ? [] : [problem]);
  }
  expect(await problemsOf(links(false), link(""), link("", "http://b.test/"))).to.eql([]);
});

test("which addresses are one destination", async () => {
  const clash = async (a, b) =>
    (await problemsOf(links(), link("Saws", `http://a.test/${a}`), link("saws.", `http://a.test/${b}`))).length;
  const SAME = [
    ["s", "s/"],
    ["s/", "s/index.html"],
    ["s", "s/index.htm"],
    ["s?a=1&b=2", "s?b=2&a=1&utm_source=x"],
    ["s", "s#"],
    ["s", "s#part"],
  ];
  const DIFFERENT = [
    ["s", "t"],
    ["s/t", "st"],
    ["s?a=1", "s?a=2"],
    ["s#a", "s#b"],
    ["s", "s#/route"],
    ["s", "s#!route"],
    ["s", "t#part"],
  ];
  for (const pair of SAME) expect(await clash(...pair), pair.join(" ")).to.equal(0);
  for (const pair of DIFFERENT) expect(await clash(...pair), pair.join(" ")).to.equal(2);
  const { problems, checked } = await run(links(), link("Saws", "x"), link("Saws", "y"), link("Axes", "z"));
  expect([problems[1], checked]).to.eql(["Links with this name lead to 2 places. This one leads to y.", 3]);
});

test("a reader that cannot tell destinations says so, and only when it matters", async () => {
  const blind = (name) => link(name, "");
  expect((await run(links(), blind("Saws"), blind("Axes"))).notes.size).to.equal(0);
  const { notes, problems } = await run(links(), blind("Saws"), blind("Saws"), link("Saws"));
  expect([problems, [...notes][0]]).to.eql([
    [],
    "This reader does not tell where links lead, so links that share a name were not compared.",
  ]);
});

test("landmarks sound alike by role, role description and name", async () => {
  const nav = (name, roleDescription?) => ({ role: "navigation landmark", name, roleDescription });
  expect(
    await problemsOf(landmarks, nav("Site"), nav("Page"), nav("Site", "trail"), {
      role: "region landmark",
      name: "Site",
    }),
  ).to.eql([]);
  expect(await problemsOf(landmarks, nav("Site"), nav("site."), nav("Page"))).to.eql(
    Array(2).fill("2 navigation landmarks sound the same. Give each a name of its own."),
  );
});

test("counts", async () => {
  const [box, text] = [
    { role: "checkbox", name: "A" },
    { role: "text", name: "B" },
  ];
  const boxes = (number) => count(number, { word: "checkbox" });
  expect([boxes(1).expectation, count(2, { word: "link" }).expectation]).to.eql([
    "to hear 1 checkbox",
    "to hear 2 links",
  ]);
  expect(await run(boxes(2), box, box)).to.deep.include({ problems: [], checked: 2 });
  expect(await problemsOf(boxes(1), box, box)).to.eql(Array(2).fill("The page has 2 checkboxes, and this is one."));
  expect(await problemsOf(boxes(1), text)).to.eql(["The page has 0 checkboxes."]);
  expect([(await run(boxes(0), text)).checked, (await run(boxes(0))).checked]).to.eql([1, 0]);
});
