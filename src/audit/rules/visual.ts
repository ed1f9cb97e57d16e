// Our own rules on how the page looks.
import { HURTS, type RuleData } from "./rule";

export const VISUAL_RULES = {
  "text-clipped-when-enlarged": {
    title: "Text can be doubled in size without being cut off",
    criteria: ["1.4.4"],
    kind: "advice",
    topic: "appearance",
    hurts: HURTS.lowVision,
    remedy: "Use min-height or em units for the box, or let it scroll.",
  },
  "text-scrolls-sideways": {
    title: "Text can be read without scrolling sideways",
    criteria: ["1.4.10"],
    kind: "advice",
    topic: "appearance",
    hurts: HURTS.lowVision,
    remedy: "Let the text wrap to the window.",
  },
  "text-tiny": {
    title: "Text is at least 9 pixels high",
    criteria: ["1.4.4"],
    kind: "advice",
    topic: "appearance",
    hurts: HURTS.lowVision,
    remedy: "Make it larger.",
  },
  "text-block-style": {
    title: "Blocks of text are not justified, and their lines have room",
    criteria: ["1.4.8"],
    kind: "advice",
    topic: "appearance",
    hurts: HURTS.reading,
    remedy: "Align it to one side, with a line height of 1.5.",
  },
} satisfies Record<string, Omit<RuleData, "part">>;
