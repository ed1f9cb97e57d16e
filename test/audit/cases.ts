import { test } from "node:test";
import { expect } from "chai";
import { runCheck } from "../../src/audit/check";

/** Each case is a title, a page, and a pattern for each finding in turn: "place | heard | problem". */
export function judge(visitPage, check, cases) {
  for (const [title, markup, ...expected] of cases) {
    test(`${expected.length ? "finds" : "allows"} ${title}`, async () => {
      const { findings, checked } = await runCheck(await visitPage(markup), check);
      const found = findings.map(({ place, heard, problem }) => `${place} | ${heard} | ${problem}`);
      expect(found, found.join("\n")).to.have.length(expected.length);
      for (const [index, pattern] of expected.entries()) expect(found[index]).to.match(pattern);
      expect(checked).to.be.above(0);
    });
  }
}

export function shadow(markup, mode = "open") {
  return `<div id="host"><template shadowrootmode="${mode}">${markup}</template></div>`;
}

export function frame(markup) {
  return `<iframe id="inner" title="Inner" srcdoc="${markup.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"></iframe>`;
}

export function failureOf(promise) {
  return promise.then(
    () => expect.fail("It passed."),
    (error) => error,
  );
}
