// Puts MathML into words.
import type { AxNode } from "./node";

type Wording = (parts: string[]) => string;

const WORDINGS: Record<string, Wording> = {
  MathMLFraction: ([top, bottom]) => `${top} over ${bottom}`,
  MathMLSup: ([base, power]) => (power === "2" ? `${base} squared` : `${base} to the power ${power}`),
  MathMLSub: ([base, index]) => `${base} sub ${index}`,
  MathMLSubSup: ([base, index, power]) => `${base} sub ${index} to the power ${power}`,
  MathMLSquareRoot: (parts) => `square root of ${parts.join(" ")}`,
  MathMLRoot: ([radicand, index]) => `root ${index} of ${radicand}`,
  MathMLUnderOver: ([base, from, to]) => `${base} from ${from} to ${to}`,
};

export function wordMath(node: AxNode): string {
  // Chromium draws an identifier with a mathematical italic letter.
  if (node.role === "StaticText") return node.name.normalize("NFKC").replace(/[\u2061-\u2064]/g, "");
  const parts = node.children.map(wordMath).filter((part) => part.trim());
  return WORDINGS[node.role]?.(parts) ?? parts.join(" ");
}
