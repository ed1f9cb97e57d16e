import { test } from "node:test";
import { expect } from "chai";
import { walk } from "../../src/visit/moving";
import { open } from "../../src/visit/opening";
import { scratch } from "../support/cucumber";
import { heard, useVisits } from "../support/visits";

const { start } = useVisits();
const site = scratch({
  "old.html": Buffer.from('<meta charset="windows-1252"><p>café <script src="old.js"></script>', "latin1"),
  "old.js": Buffer.from('document.write("thé")', "latin1"),
  "plain.html": "<p>café",
  "docs/index.html": '<p><script src="own.js"></script>',
  "docs/own.js": "document.write(location.pathname + location.search)",
  "blog.html": "<p>Blog",
  "blog/post.htm": "<p>Post",
  "C#.html": "<p>Sharp",
  "a+b & c.html": "<p>Plus",
});

test("a served folder is read as a web server would give it", async () => {
  const visit = await start({ baseUrl: undefined, site });
  const pages = {
    "/old": "café thé",
    "/plain/": "café",
    "/docs?a=1": "/docs/?a=1",
    "/blog": "Blog",
    "/blog/post#top": "Post",
    "/C%23": "Sharp",
    "/C#.html": "Sharp",
    "/a+b & c": "Plus",
    "/a%2Bb%20%26%20c.html": "Plus",
  };
  for (const [path, text] of Object.entries(pages)) {
    await open(visit, path);
    await walk(visit);
    expect(await heard(visit), path).to.eql([text]);
  }
  await open(visit, "/missing", 404);
});
