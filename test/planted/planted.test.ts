// The example suite, run on one copy of the demo site for each planted fault, and on a clean copy.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { expect } from "chai";
import { serveFolder } from "../../src/app/web/serve";
import { ROOT, runCucumber, scratch } from "../support/cucumber";
import { FAULTS } from "./faults";

const read = (...path) => readFileSync(join(ROOT, "features", ...path), "utf8");
const SITE = readdirSync(join(ROOT, "features/site"));
const FEATURES = [...new Set(Object.values(FAULTS).map(({ feature }) => feature))];
const COPIES = [...Object.entries(FAULTS), ...FEATURES.map((feature) => [`clean ${feature}`, { feature }])];

let scenarios = [];
before(async () => {
  const files = {};
  for (const [copy, [name, { file, from, to, feature }]] of COPIES.entries()) {
    for (const each of SITE) files[`site/${copy}/${each}`] = read("site", each);
    if (file) {
      files[`site/${copy}/${file}`] = read("site", file).replace(from, to);
      expect(files[`site/${copy}/${file}`], `${name} is planted`).not.to.equal(read("site", file));
    }
    // The steps stay as they are. Only the paths point at this copy, and the titles name it.
    files[`features/${copy}.feature`] = read(`${feature}.feature`)
      .replaceAll('I am on "/', `I am on "/${copy}/`)
      .replace(/(Scenario(?: Outline)?:)/g, `$1 [${name}]`);
  }
  const folder = scratch(files);
  const site = await serveFolder(join(folder, "site"));
  ({ scenarios } = await runCucumber([join(folder, "features"), "--parallel", "2"], {
    EARSHOT_BASE_URL: site.url,
    EARSHOT_TIMEOUT: "1000",
  }));
  site.close();
});

const on = (name) => scenarios.filter((scenario) => scenario.name.startsWith(`[${name}]`));

for (const feature of FEATURES) {
  test(`${feature}.feature passes on the clean site`, () => {
    expect(on(`clean ${feature}`)).not.to.eql([]);
    expect(on(`clean ${feature}`).flatMap(({ failure }) => failure ?? [])).to.eql([]);
  });
}

for (const [name, { step }] of Object.entries(FAULTS)) {
  test(`caught: ${name}`, () => {
    const failures = on(name).flatMap(({ failure }) => failure ?? []);
    expect(failures.map(({ text }) => text)).to.include(step);
    expect(failures.find(({ text }) => text === step).message).to.match(/^(?!Could not test)/);
  });
}
