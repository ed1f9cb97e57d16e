// A reader that reads by character may give a sign as it is, or by a name.

const NAMES: Record<string, string[]> = {
  "-": ["dash", "hyphen", "minus"],
  "–": ["en dash"],
  "—": ["em dash"],
  "−": ["minus"],
  ".": ["dot", "period", "full stop", "point"],
  ",": ["comma"],
  ":": ["colon"],
  ";": ["semicolon", "semi"],
  "!": ["exclamation", "exclamation mark", "exclamation point", "exclaim", "bang"],
  "?": ["question", "question mark"],
  "'": ["apostrophe", "tick", "single quote"],
  "’": ["apostrophe", "right tick", "right single quote"],
  '"': ["quote", "double quote", "quotation mark"],
  "/": ["slash"],
  "\\": ["backslash"],
  _: ["underscore", "underline", "line"],
  "@": ["at", "at sign"],
  "#": ["number", "number sign", "hash"],
  "&": ["and", "ampersand"],
  "*": ["star", "asterisk"],
  "+": ["plus"],
  "=": ["equals"],
  "%": ["percent", "per cent"],
  $: ["dollar", "dollars"],
  "£": ["pound", "pounds"],
  "€": ["euro", "euros"],
  "(": ["left paren", "left parenthesis"],
  ")": ["right paren", "right parenthesis"],
  "[": ["left bracket"],
  "]": ["right bracket"],
  "{": ["left brace"],
  "}": ["right brace"],
  "<": ["less", "less than"],
  ">": ["greater", "greater than"],
  "|": ["bar", "vertical bar", "vertical line"],
  "^": ["caret"],
  "~": ["tilde"],
  "`": ["grave", "graav"],
};

/** Whether one text is a single sign, and the other is that sign or a name for it. */
export function isSameSign(one: string, other: string): boolean {
  const [a, b] = [one.trim(), other.trim()];
  return (a === b && /^\p{P}$/u.test(a)) || isNameOf(a, b) || isNameOf(b, a);
}

function isNameOf(sign: string, name: string): boolean {
  return sign.length === 1 && !!NAMES[sign]?.includes(name.toLowerCase().replace(/\.$/, ""));
}
