import { SaxesParser } from "saxes";

/** Throws unless the XML is well-formed. */
export function readXml(xml) {
  const found = { elements: [], messages: [], text: "" };
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    found.elements.push(name);
    if (attributes.message) found.messages.push(attributes.message);
  });
  parser.on("text", (text) => {
    found.text += text;
  });
  parser.write(xml).close();
  return found;
}
