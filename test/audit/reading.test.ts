import { describe, test } from "node:test";
import { expect } from "chai";
import { auditCheck } from "../../src/audit/audit";
import { expectToPass, runCheck } from "../../src/audit/check";
import { FaultsFound } from "../../src/audit/finding";
import { language } from "../../src/audit/reading/language";
import { links } from "../../src/audit/reading/links";
import { names } from "../../src/audit/reading/names";
import { count, landmarks } from "../../src/audit/reading/structure";
import { activate } from "../../src/visit/acting";
import { moveToTarget } from "../../src/visit/moving";
import { heard, target, useVisits } from "../support/visits";
import { failureOf, frame, judge, shadow } from "./cases";

const { visitPage, start } = useVisits();
const image = (more) =>
  `<img src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>" width=9 height=9 ${more}>`;
const page = (lang, body) => `<!doctype html><html ${lang}><title>Shed</title><body>${body}`;

describe("names", () => {
  judge(visitPage, names({ word: "control" }), [
    [
      "names in any script",
      `<button>保存</button><button>7</button><a href="/n">Node.js</a><a href="/r">Get rota.pdf</a>`,
    ],
    [
      "every offender, in frames and shadow roots",
      `<button>×</button>${shadow("<input>")}${frame("<p><button></button>")}<a href="/r">rota.pdf</a><button>&nbsp;</button>`,
      /^body > button:nth-of-type\(1\) \| ×, button \| .*only symbols/,
      /^div#host >> input \| text field \| .*no name/,
      /^iframe#inner >> body > p > button /,
      /file name/,
      /no name/,
    ],
    ["a control in a closed shadow root", shadow("<button></button>", "closed"), /^div#host.*no name/],
    ["a list box without a name", `<select size=2><option>Clay<option>Tin</select>`, /list box has no name/],
    ["a date field without a name", `<input type=date>`, /date field has no name/],
  ]);
  judge(visitPage, names({ word: "image" }), [
    ["decorative images", `${image('alt=""') + image('alt="A shed"')}<a href="/">Home ${image('alt=""')}</a>`],
    ["file names", image('alt="my shed.JPG"') + image('alt="IMG_2041"'), /file name/, /file name/],
    ["an image that alone fills a link", `<a href="/">${image("")}</a>`, /image has no name/],
  ]);
});

describe("links", () => {
  const link = (name, href = "/a") => `<p><a href="${href}">${name}</a></p>`;
  judge(visitPage, links(), [
    [
      "links that say where they lead",
      ["Read more about seeds", "About", "Continue", "GOV.UK", "Site information", "About this site"]
        .map((name) => link(name))
        .join(""),
    ],
    [
      "vague words however they are dressed",
      ["READ MORE…", "Learn more →", "Click here for details", "here (opens in a new tab)", "En savoir plus"]
        .map((name) => link(name))
        .join(""),
      ...Array(5).fill(/does not say/),
    ],
    ["bare addresses", link("https://a.test/b") + link("www.a.test") + link("a.test/b?c"), /bare/, /bare/, /bare/],
    ["vague text under a full label", `<a href="/a" aria-label="More on seeds">More</a>`],
    [
      "one destination spelt in several ways",
      ["/a", "a/", "/a#", "/a?utm_source=x"].map((href) => link("Rota", href)).join(""),
    ],
    ["one name for two places", link("Rota") + shadow(link("rota.", "/b")), /2 places.*\/a\.$/, /^div#host.*\/b\.$/],
    ["one name for two parts of a page", link("Rota", "#a") + link("Rota", "#b"), /#a/, /#b/],
    ["one name for a page and a part of it", link("Rota") + link("Rota", "/a#may")],
    ["a link without a name", `<a href="/a">${image('alt=""')}</a>`, /no name/],
  ]);
});

describe("landmarks", () => {
  judge(visitPage, landmarks, [
    ["one name on two roles", `<nav aria-label="Seeds">a</nav><aside aria-label="Seeds">b</aside><nav>c</nav>`],
    ["one name twice", `<nav aria-label="Site">a</nav>${shadow('<nav aria-label="site">b</nav>')}`, /2 nav/, /host/],
    ["a hidden twin", `<nav>a</nav><nav hidden>b</nav>`],
  ]);
});

describe("counts", () => {
  judge(visitPage, count(1, { word: "heading", level: 1 }), [
    ["the right number", `<h1><a href="/">Shed</a></h1><h2>Tools</h2><h1 hidden>Old</h1>`],
    ["too many", `<h1>Shed</h1>${frame("<h1>Tools</h1>")}`, /Shed.*has 2 level 1 headings/, /Tools/],
    ["none", `<h2>Shed</h2>`, /has 0 level 1 headings/],
  ]);
  judge(visitPage, count(0, { word: "dialog" }), [["none where none is expected", `<p>Shed</p><dialog>Hi</dialog>`]]);
});

describe("language", () => {
  const english = "<p>Members can borrow any tool for a week.</p>";
  judge(visitPage, language("English"), [
    ["a regional tag", page("lang=en-GB", english)],
    ["no tag", page("", english), /^html .*no language/],
    ["another language's tag", page("lang=de", english), /declares German/, /reads as English/],
    ["a tag that is none", page("lang=english", english), /names no language/],
    [
      "a wrapper that overrides the page",
      page("lang=en", "<main lang=fr>Les bons outils font les bons ouvriers</main>"),
      /overrides/,
    ],
    [
      "marked foreign phrases",
      `${english}<p lang=fr>Bonjour tout le monde</p><p lang=ja>東京都</p><p lang=cy>Mae'r gwasanaeth hwn ar gael yn Gymraeg</p><p lang=la>carpe diem</p><a href="/d" lang=de>Deutsch</a>`,
    ],
    [
      "names, dishes, code and filler",
      `${english}<p>Maria Garcia Lopez, Juan Carlos Rodriguez, Ana Sofia Fernandez</p><p>Spaghetti carbonara, penne arrabbiata and risotto ai funghi</p><p>Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor</p>`,
    ],
    [
      "a stray tag inside a sentence",
      `<p>Note: <span lang=fr>your order has been sent</span>.</p>`,
      /"your order has been sent" reads as English, but is spoken as French/,
    ],
    ["a stray tag on a short label", `${english}<button lang=de>Opening hours</button>`, /spoken as German/],
    [
      "a stray tag on a menu",
      `${english}<nav lang=fr><a href="/a">Home</a><a href="/b">Tools</a><a href="/c">Your</a><a href="/d">Shopping</a><a href="/e">Help</a></nav>`,
      /spoken as French/,
    ],
    [
      "a stray tag that the detector lacks",
      `${english}${shadow("<p lang=cy>Your order has been sent to the shop</p>")}`,
      /spoken as Welsh/,
    ],
    [
      "an unmarked foreign sentence",
      `<p>Members can borrow any tool for a week, and it costs nothing at all. Nous sommes ouverts tous les jours de la semaine.</p>`,
      /"Nous sommes.*reads as French/,
    ],
    [
      "a few unmarked words in another script",
      `${english}<p>Добро пожаловать</p><p>α β γ</p>`,
      /"Добро пожаловать" reads as .*, but is spoken as English/,
    ],
    [
      "a passage under the wrong foreign tag",
      `${english}<p lang=de>Nous sommes ouverts tous les jours de la semaine</p>`,
      /French, but is spoken as German/,
    ],
  ]);
  judge(visitPage, language("French"), [
    [
      "the reader's own English words, and code",
      page(
        "lang=fr",
        `<h1>Outils</h1><label><input type=checkbox required> Oui</label><pre>if the file is not there then return nothing</pre>`,
      ),
    ],
  ]);
});

describe("every check", () => {
  test("fails when there is nothing to check", async () => {
    const failure = await failureOf(expectToPass(await visitPage("<p>Shed</p>"), names({ word: "image" })));
    expect(failure.message).to.include("announced no image, so there was nothing to check");
  });

  test("refuses to run before a page is open", async () => {
    expect((await failureOf(runCheck(await start(), auditCheck()))).message).to.include("No page is open");
  });

  test("carries its findings, and lists each with speech, place and criterion", async () => {
    const failure = await failureOf(expectToPass(await visitPage("<button id=b></button>"), names({ word: "button" })));
    expect(failure).to.be.instanceOf(FaultsFound);
    expect(failure.findings).to.have.length(1);
    expect(failure.message).to.include(
      '1. The button has no name. Heard "button". Place: button#b. WCAG 4.1.2 Name, Role, Value.',
    );
  });
});

describe("the audit", () => {
  test("passes a page of plain text, but not an empty one", async () => {
    await expectToPass(await visitPage("<p>Shed</p>"), auditCheck());
    expect((await failureOf(expectToPass(await visitPage("<p></p>"), auditCheck()))).message).to.include(
      "nothing to check",
    );
  });

  test("lists each kind of fault once", async () => {
    const visit = await visitPage(`<!doctype html><h1>Shed</h1><h3>Tools</h3><nav>a</nav><nav>b</nav>${image("")}
      <button></button><a href="/a" style="outline:none">More</a><b role=button>Buy</b><div tabindex=0 onkeyup=void(0)>Note</div>
      <input aria-label=Notes onkeydown="event.preventDefault()">`);
    const { findings, advice } = await runCheck(visit, auditCheck());
    expect(findings.map(({ rule }) => rule)).to.have.members([
      ...["document-title", "html-has-lang", "image-alt", "button-name", "link-purpose"],
      ...["keyboard-reach", "tab-stop-role", "focus-visible", "keyboard-trap"],
    ]);
    expect(advice.map(({ rule }) => rule)).to.include.members(["heading-order", "landmark-unique"]);
  });

  test("is not broken by a page's globals, prototypes or field names", async () => {
    const fields =
      "id matches children parentNode parentElement localName nodeName attributes getAttribute firstChild shadowRoot childNodes nextElementSibling textContent querySelector tagName contains classList"
        .split(" ")
        .map((name) => `<label>${name} <input name=${name}></label>`);
    const visit =
      await visitPage(`<script>class Event {}; var navigation = 1, axe = 1, module = {}; Array.from = () => [];
      Element.prototype.matches = Array.prototype.includes = null; Object.prototype.extra = 1</script>
      <main><h1>Shed</h1><form tabindex=0 aria-label=Tools>${fields.join("")}<button></button></form><img name=body alt=""></main>`);
    const { findings } = await runCheck(visit, auditCheck());
    expect(findings.map(({ rule, place }) => `${rule} ${place}`)).to.eql(["button-name body > main > form > button"]);
    expect(await visit.page.evaluate(() => document.forms[0].elements.length)).to.equal(fields.length + 1);
  });

  test("leaves the cursor, focus, the announcement and the form as they were", async () => {
    const visit = await visitPage(`<button>One</button><h1>Middle</h1><p id=s role=status></p>
      <label><input type=radio name=p>Clay</label><label><input type=radio name=p>Tin</label>
      <input aria-label=Two style="margin-top:200vh" onblur="setTimeout(() => s.textContent += ' Left', 200)">`);
    await activate(visit, target("One", "button"));
    await moveToTarget(visit, target("Middle", "heading"));
    const { length } = visit.log.all;
    await expectToPass(visit, auditCheck());
    expect(await heard(visit)).to.eql(["heading level 1, Middle"]);
    expect(visit.log.all).to.have.length(length);
    expect(visit.reader.tabs.wasLent).to.equal(false);
    expect((await visit.reader.describeFocus())[0].text).to.equal("One, button");
    expect((await visit.reader.move({ to: "current" }))[0].text).to.equal("heading level 1, Middle");
    expect(await visit.page.evaluate(() => [scrollY, document.querySelector(":checked")])).to.eql([0, null]);
  });
});
