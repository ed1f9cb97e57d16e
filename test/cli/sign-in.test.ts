import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import { PrivateDesktop } from "../../src/app/native/private-desktop";
import { scratch } from "../support/cucumber";
import { earshot } from "../support/earshot";
import { NEEDS_ORCA } from "../support/orca";
import { html, serve } from "../support/server";

const site = serve({
  "/sign-in": (_, response) =>
    response.writeHead(200, { "content-type": "text/html", "set-cookie": "member=Sam" }).end(html("Sign in", "")),
  "/account": (request, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(html("Account", `<h1>${request.headers.cookie}</h1>`)),
});

// The window needs a display, which comes with Orca's packages.
test(
  "a sign-in is saved on Enter, for its owner alone, and a later command is signed in",
  NEEDS_ORCA,
  async (context) => {
    const desktop = new PrivateDesktop();
    context.after(() => desktop.processes.stop());
    await desktop.start();
    const [{ url }, cwd] = [await site, scratch()];
    const signIn = (input) => earshot(["sign-in", `${url}/sign-in`], { cwd, input, env: desktop.address });
    const file = join(cwd, "signed-in.json");

    expect((await signIn("")).output).to.include("Nothing was saved");
    expect(existsSync(file)).to.equal(false);
    expect((await signIn("\n")).output).to.include("Wrote signed-in.json");
    expect(statSync(file).mode & 0o777).to.equal(0o600);
    expect((await signIn("\n")).output).to.include("is there already");
    const { stdout } = await earshot(["read", `${url}/account`], { cwd, env: { EARSHOT_STORAGE_STATE: file } });
    expect(stdout).to.include("member=Sam");
  },
);
