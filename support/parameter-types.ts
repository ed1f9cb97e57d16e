// Written by `npm run docs` from src/actions/inputs.ts. Editors complete steps only from literal patterns.
import { defineParameterType } from "@cucumber/cucumber";
import { PARAMETER_TYPES } from "../src/actions/inputs";

defineParameterType({
  name: "quoted",
  regexp: /"(?:[^"\\]|\\.)*"|[“”„«][^“”»]*[”“»]|"[^"“”]*[”“]|[“”][^"“”]*"|'[^']*'|‘[^‘]*’/,
  transformer: PARAMETER_TYPES.quoted.read,
  useForSnippets: false,
});

defineParameterType({
  name: "spokenRole",
  regexp:
    /heading level [1-9]|(?:(?:level [1-9] )?heading|link|button|field|check ?box|radio button|switch|combo ?box|list ?box|option|slider|tab|menu|menu ?item|dialog|image|table|list|landmark|control|tree ?item|spin button|progress bar|cell|row|column ?header|list ?item|group|form|region|frame|toolbar|tab ?panel|alert|status)(?:e?s)?/,
  transformer: PARAMETER_TYPES.spokenRole.read,
  useForSnippets: false,
});

defineParameterType({
  name: "spokenTarget",
  regexp:
    /the (?:(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth) )?(?:"(?:[^"\\]|\\.)*"|[“”„«][^“”»]*[”“»]|"[^"“”]*[”“]|[“”][^"“”]*"|'[^']*'|‘[^‘]*’) (?:heading level [1-9]|(?:(?:level [1-9] )?heading|link|button|field|check ?box|radio button|switch|combo ?box|list ?box|option|slider|tab|menu|menu ?item|dialog|image|table|list|landmark|control|tree ?item|spin button|progress bar|cell|row|column ?header|list ?item|group|form|region|frame|toolbar|tab ?panel|alert|status)(?:e?s)?)(?: in the (?:(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth) )?(?:"(?:[^"\\]|\\.)*"|[“”„«][^“”»]*[”“»]|"[^"“”]*[”“]|[“”][^"“”]*"|'[^']*'|‘[^‘]*’) (?:heading level [1-9]|(?:(?:level [1-9] )?heading|link|button|field|check ?box|radio button|switch|combo ?box|list ?box|option|slider|tab|menu|menu ?item|dialog|image|table|list|landmark|control|tree ?item|spin button|progress bar|cell|row|column ?header|list ?item|group|form|region|frame|toolbar|tab ?panel|alert|status)(?:e?s)?))*/,
  transformer: PARAMETER_TYPES.spokenTarget.read,
  useForSnippets: false,
});

defineParameterType({
  name: "spokenLanguage",
  regexp: /[^\s"“”]+(?: [^\s"“”]+)?/,
  transformer: PARAMETER_TYPES.spokenLanguage.read,
  useForSnippets: false,
});
