// Accessibility faults to plant in the demo site. Each gives the file, the text to replace and its replacement,
// the example feature that must catch it, and the step at which it must.
const home = (from, to, step) => ({ file: "index.html", from, to, step, feature: "home" });
const within = (feature, extension) => (from, to, step) => ({
  file: `${feature}.${extension}`,
  from,
  to,
  step,
  feature,
});
const [signIn, signInScript] = [within("sign-in", "html"), within("sign-in", "js")];
const [catalogue, catalogueScript] = [within("catalogue", "html"), within("catalogue", "js")];
const [loans, loansScript] = [within("loans", "html"), within("loans", "js")];
const includes = (text) => `the announcement should include "${text}"`;
const excludes = (text) => `the announcement should not include "${text}"`;
const IN_ORDER = "I should hear, in order:";

export const FAULTS = {
  // Names
  "a page without a title": home("<title>Home - Tool library</title>", "", includes("Home - Tool library")),
  "an image without a text alternative": home(/ alt=".*?"/, "", includes("the green shed at the crossroads")),
  "an informative image marked as decoration": home(/alt=".*?"/, 'alt=""', "I move the cursor to the next image"),
  "a landmark without its name": home(' aria-label="Site"', "", 'I move the cursor to the "Site" landmark'),
  "a label that is not tied to its field": signIn(' for="email"', "", 'I move the cursor to the "Email address" field'),
  "two fields with one id": signIn(
    '<input id="password"',
    '<input id="email"',
    'I move the cursor to the "Password" field',
  ),
  "an aria-label that overrides the visible text": catalogue(
    "<button>Search",
    '<button aria-label="btn-1">Search',
    'I activate the "Search" button',
  ),
  "a group without a legend": catalogue(/<legend>(.*?)<\/legend>/, "<b>$1</b>", includes("Collection day")),
  "a dialog without a name": loans(' aria-labelledby="confirm-title"', "", includes("Confirm the return, dialog")),
  "a dialog without its description": loans(
    ' aria-describedby="confirm-text"',
    "",
    includes("Someone else may borrow it at once"),
  ),

  // Roles
  "a heading that is only bold text": home(
    /<h1>(.*?)<\/h1>/,
    "<b>$1</b>",
    'the first heading announced should include "heading level 1, Borrow a tool"',
  ),
  "a skipped heading level": home(/h3>/g, "h4>", "no heading level should be skipped"),
  "a data table marked as layout": home(
    "<table>",
    '<table role="presentation">',
    "I move the cursor to the cell on the right",
  ),
  "column headers that are plain cells": home(/<th scope="col">(.*?)<\/th>/g, "<td>$1</td>", includes("Closes")),
  "row headers that are plain cells": home(/<th scope="row">(.*?)<\/th>/g, "<td>$1</td>", includes("Saturday")),
  "a link without an address": home('<a href="catalogue">Browse', "<a>Browse", "I move the cursor to the next link"),
  "a button that is a div": signIn("<button>Sign in</button>", "<div>Sign in</div>", 'I activate the "Sign in" button'),
  "tabs that are plain buttons": loans(/ role="tab"/g, "", 'I tab to the "Current" tab'),

  // States
  "the current page is not marked": home(' aria-current="page"', "", includes("current page")),
  "a required field is not marked": signIn(" required", "", includes("required")),
  "a checkbox whose state never changes": signIn(
    /<label class="choice">.*<\/label>/,
    '<div role="checkbox" aria-checked="false" tabindex="0">Remember me</div>',
    includes("checked"),
  ),
  "an invalid field is not marked": signInScript(/.*aria-invalid.*/, "field.required = false;", includes("invalid")),
  "an error that is not tied to its field": signInScript(
    /.*aria-describedby.*/,
    "",
    includes("Error: Enter your password"),
  ),
  "a toggle without a state": catalogue(' aria-pressed="false"', "", includes("not pressed")),
  "a toggle whose state never changes": catalogueScript(/button.ariaPressed = .*/, "", includes("pressed")),
  "a disclosure without a state": catalogue(' aria-expanded="false"', "", includes("collapsed")),
  "a disclosure whose state never changes": catalogueScript(/button.ariaExpanded = .*/, "", includes("expanded")),
  "a tab that is never marked as selected": loansScript(/tab.ariaSelected = .*/, "", includes("Past, tab, selected")),

  // Hiding and order
  "content hidden from readers": home("<ol>", '<ol aria-hidden="true">', IN_ORDER),
  "directions that only look in order": home(
    /<ol>\s*(<li>.*?<\/li>)\s*(<li>.*?<\/li>)/,
    '<ol style="display:flex;flex-direction:column-reverse">$2$1',
    IN_ORDER,
  ),
  "a closed answer that is only clipped": home(
    /<\/details>/,
    '</details><p style="height:0;overflow:hidden">Yes, at the side door.</p>',
    excludes("at the side door"),
  ),
  "filtered results that are only transparent": catalogueScript(
    /tool.hidden = (.*);/,
    "tool.style.opacity = $1 ? 0 : 1;",
    excludes("Hedge trimmer"),
  ),
  "a tab panel that is never hidden": loansScript(
    ".hidden = tab !== chosen",
    ".hidden = false",
    excludes("due on Saturday"),
  ),
  "a positive tabindex that upsets the order": signIn("<button>", '<button tabindex="1">', IN_ORDER),

  // Focus and the keyboard
  "a skip link to nowhere": home('id="content"', "", includes("Browse the catalogue")),
  "a checkbox that Tab cannot reach": signIn(
    'type="checkbox"',
    'type="checkbox" tabindex="-1"',
    'I tab to the "Remember me" checkbox',
  ),
  "radio buttons that are not one group": catalogue(
    'name="day">',
    'name="other">',
    includes("Saturday, radio button, checked"),
  ),
  "tabs without arrow keys": loansScript(/if \(key === .*/, "", includes("Past, tab, selected")),
  "focus that does not go to the error summary": signInScript(
    "summary.focus();",
    "",
    'focus should be on the "Enter your email address" link',
  ),
  "a summary that leaves an error out": signInScript(
    "empty.map(showError)",
    "empty.map(showError).slice(0, 1)",
    'the error summary should list "Enter your password"',
  ),
  "a summary link that leads nowhere": signInScript("href: `#", "href: `#x", 'focus should be on the "Password" field'),
  "focus that is stolen after a search": catalogueScript(
    "const found",
    'byId("query").focus(); const found',
    'focus should be on the "Search" button',
  ),
  "focus that is lost with a removed item": loansScript(
    'byId("loan-heading").focus();',
    "",
    "focus should not be lost",
  ),

  // Live regions
  "a count outside any live region": catalogue(' role="status"', "", '"2 tools found" should be announced once'),
  "a count that interrupts": catalogue('role="status"', 'role="alert"', '"1 tool found" should be announced politely'),
  "a count that is said twice": catalogueScript(
    /(byId\("count"\).textContent = .*);/,
    '$1; setTimeout(() => byId("count").append("."), 50);',
    '"2 tools found" should be announced once',
  ),
  "a live region that is not displayed": loans(
    'id="news"',
    'id="news" style="display:none"',
    '"Renewed for one more week" should be announced',
  ),
  "a live region that is switched off": loans(
    'id="news"',
    'id="news" aria-live="off"',
    '"Renewed for one more week" should be announced',
  ),
  "a live region inserted with its text": loansScript(
    /byId\("news"\).textContent = "(.*)"/,
    'byId("news").outerHTML = "<p role=status>$1</p>"',
    '"Renewed for one more week" should be announced',
  ),
  "a warning that waits its turn": loans(
    'role="alert"',
    'role="status"',
    '"A loan can be renewed only once" should be announced assertively',
  ),

  // Dialogs
  "a dialog that is not modal": loansScript("showModal()", "show()", excludes("Catalogue")),
  "a dialog that does not take focus": loansScript(
    "showModal()",
    'setAttribute("open", "")',
    includes("Confirm the return, dialog"),
  ),
  "a dialog that Escape does not close": loans(
    "<dialog ",
    '<dialog closedby="none" ',
    'focus should be on the "Return the step ladder" button',
  ),

  // Language
  "a page without a language": home(' lang="en"', "", '"Members can borrow any tool" should be announced in English'),
  "a stray language": home(
    "<main ",
    '<main lang="de" ',
    '"Members can borrow any tool" should be announced in English',
  ),
  "a foreign phrase that is not marked": home(' lang="fr"', "", '"les bons outils" should be announced in French'),
};
