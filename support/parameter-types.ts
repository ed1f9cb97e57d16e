// The patterns are literals so that editors can complete steps. The names avoid those that a team is likely to have.
import { defineParameterType } from "@cucumber/cucumber";
import { parseRole } from "../src/speech/roles";

defineParameterType({
  name: "quoted",
  regexp: /"(?:[^"\\]|\\.)*"|[“”„«][^“”»]*[”“»]|"[^"“”]*[”“]|[“”][^"“”]*"|'[^']*'|‘[^‘]*’/,
  transformer: (quoted: string) => quoted.slice(1, -1).replaceAll('\\"', '"'),
  useForSnippets: false,
});

defineParameterType({
  name: "spokenRole",
  regexp:
    /heading level [1-9]|(?:(?:level [1-9] )?heading|link|button|field|check ?box|radio button|switch|combo ?box|list ?box|option|slider|tab|menu ?item|menu|dialog|image|table|list|landmark|control)(?:e?s)?/,
  transformer: parseRole,
  useForSnippets: false,
});

defineParameterType({
  name: "spokenLanguage",
  regexp: /[^\s"“”]+(?: [^\s"“”]+)?/,
  transformer: (name: string) => name,
  useForSnippets: false,
});
