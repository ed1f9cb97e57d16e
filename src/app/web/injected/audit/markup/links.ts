// Links and media that do something other than their words lead a listener to expect.
import { closest, matches } from "../../dom";
import { attribute, namedBy, textOf } from "../elements";
import { type MarkupRules, textsFrom } from "./content";

const RECORDING = /^(?:mp3|wav|ogg|m4a|aac|flac|mp4|m4v|mov|avi|wmv|webm|ogv)$/;
const FILES: [RegExp, string, said: RegExp][] = [
  [/^pdf$/, "a PDF file", /pdf/i],
  [
    /^(?:docx?|xlsx?|pptx?|od[tsp]|csv|zip|rtf)$/,
    "a file",
    /doc|xls|ppt|od[tsp]|csv|zip|rtf|word|excel|powerpoint|spreadsheet|download/i,
  ],
  [
    /^(?:png|jpe?g|gif|webp|avif)$/,
    "a bare image, which has no text alternative",
    /image|photo|picture|png|jpe?g|gif|download|full size/i,
  ],
];

function wordsOf(link: Element): string {
  const parts = [link, ...link.querySelectorAll("[alt],[aria-label],[title]")];
  const attributes = parts.flatMap((part) => ["alt", "aria-label", "title"].map((name) => attribute(part, name)));
  return [link, ...namedBy(link, "aria-describedby", "aria-labelledby")].map(textOf).concat(attributes).join(" ");
}

export const linkRules: MarkupRules = (content, report) => {
  let hasTranscript: boolean | undefined;
  const lacksTranscript = (): boolean => {
    hasTranscript ??= /transcript|transkript/i.test(textOf(document.body));
    return !hasTranscript;
  };
  let previous: HTMLAnchorElement | undefined;
  for (const link of content.all<HTMLAnchorElement>("a[href]:is(:not([role]),[role=link]):not(svg a)")) {
    const [href, words] = [attribute(link, "href"), wordsOf(link)];
    const extension = /\.(\w+)$/.exec(link.pathname)?.[1]?.toLowerCase() ?? "";
    if (/^(?:#!?$|javascript:)/i.test(href)) {
      if (!/\btop\b/i.test(words))
        report("link-as-button", link, "The link is announced as a link, but leads nowhere.");
      continue;
    }
    if (link.target === "_blank" && !/window|tab\b|external|fenêtre|onglet|fenster|ventana|pestaña/i.test(words)) {
      report("link-new-window", link, "The link opens a new window without saying so.");
    }
    const [, file, said] = FILES.find(([extensions]) => extensions.test(extension)) ?? [];
    const [after] = file ? textsFrom(link, "nextNode", content, 1) : [];
    if (said && !said.test(`${words} ${after?.data.slice(0, 30) ?? ""}`)) {
      report("link-file-type", link, `The link leads to ${file}, and does not say so.`);
    }
    if (RECORDING.test(extension) && lacksTranscript()) {
      report("media-transcript", link, "The link leads to a recording, and the page mentions no transcript.");
    }
    if (previous?.href === link.href && link.tabIndex >= 0 && previous.tabIndex >= 0) {
      const [before] = textsFrom(link, "previousNode", content, 1);
      const isBetween = before && previous.compareDocumentPosition(before) === Node.DOCUMENT_POSITION_FOLLOWING;
      if (!isBetween) report("link-repeated", link, "The link leads to the same place as the one just before it.");
    }
    previous = link;
  }
  for (const audio of content.all("audio[controls]")) {
    if (lacksTranscript()) report("media-transcript", audio, "The page mentions no transcript of the recording.");
  }
  for (const image of content.all("img")) {
    const unheard = matches(image, "[role=none],[role=presentation]") && attribute(image, "alt");
    const words = unheard || (matches(image, "[alt='']") && attribute(image, "title"));
    if (words && !closest(image, "a[href],button")) {
      report("image-text-unheard", image, `The image is marked as decoration, but has the words "${words}".`);
    }
  }
};
