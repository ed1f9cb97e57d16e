// A host's HSTS holds for the visit that was told of it, and for no later one.
import { execFileSync } from "node:child_process";
import { createHash, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { after, test } from "node:test";
import { expect } from "chai";
import which from "which";
import { CHROMIUM_ARGUMENTS } from "../../../src/app/web/launch";
import { open } from "../../../src/visit/opening";
import { scratch } from "../../support/cucumber";
import { html } from "../../support/server";
import { heard, useVisits } from "../../support/visits";
import { outcomeOf } from "../../time/site";

const { start, site } = useVisits({
  "/old": (_, response) => response.writeHead(301, { location: "/moved", "set-cookie": "seen=1" }).end(),
  "/moved": ({ headers }, response) =>
    response.setHeader("content-type", "text/html").end(html(`Plain ${headers.cookie}`, "")),
});

test("a later visit's plain request is not upgraded", { skip: !which.sync("openssl", { nothrow: true }) }, async () => {
  const cwd = scratch();
  const request = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost";
  execFileSync("openssl", request.split(" "), { cwd, stdio: "ignore" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
  const headers = { "content-type": "text/html", "strict-transport-security": "max-age=999" };
  const secure = createServer({ key, cert }, (_, response) => response.writeHead(200, headers).end(html("Secure", "")));
  await once(secure.listen(0, "127.0.0.1"), "listening");
  after(() => secure.close().closeAllConnections());

  // Chromium keeps HSTS only from a certificate that it trusts, and by default not from localhost.
  const publicKey = new X509Certificate(cert).publicKey.export({ type: "spki", format: "der" });
  CHROMIUM_ARGUMENTS[0] += ",IgnoreHSTSForLocalhost";
  CHROMIUM_ARGUMENTS.push(
    `--ignore-certificate-errors-spki-list=${createHash("sha256").update(publicKey).digest("base64")}`,
  );
  const plain = `${(await site).url.replace("127.0.0.1", "localhost").replace(/\/$/, "")}/old`;

  const pages = new Set();
  for (let visits = 0; visits < 3; visits++) {
    const visit = await start();
    await open(visit, `https://localhost:${secure.address().port}/`);
    pages.add(visit.reader.tabs.page);
    await visit.close();
  }
  const later = await start();
  expect(pages).to.include(later.reader.tabs.page);
  await open(later, plain);
  expect(await heard(later)).to.eql(["Plain seen=1"]);

  await open(later, `https://localhost:${secure.address().port}/`);
  expect(await outcomeOf(open(later, plain))).to.include("does not speak HTTPS");
});
