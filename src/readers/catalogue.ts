// What is known of each reader before it starts. A driver's code is loaded only when it is used.
import type { ReaderName } from "../settings/settings";
import type { Ability, Driver } from "./reader";

export interface ReaderEntry {
  title: string;
  simulated: boolean;
  /** Only one copy can run at a time, so a run cannot have several workers. */
  exclusive: boolean;
  abilities: Ability[];
  driver(): Driver;
}

export const READERS: Record<ReaderName, ReaderEntry> = {
  virtual: {
    title: "The virtual reader",
    simulated: true,
    exclusive: false,
    abilities: [
      "tell politeness",
      "tell languages",
      "tell when speech is cut short",
      "switch modes",
      "read by character, word and line",
      "move between table cells",
      "enter and leave items",
      "find rows, cells and groups",
    ],
    driver: () => require("./virtual/driver").driver,
  },
  "guidepup-virtual": {
    title: "Guidepup's virtual reader",
    simulated: true,
    exclusive: false,
    abilities: ["tell politeness"],
    driver: () => require("./guidepup-virtual/driver").driver,
  },
  voiceover: {
    title: "VoiceOver",
    simulated: false,
    exclusive: true,
    abilities: ["enter and leave items", "read native programs", "read by character, word and line"],
    driver: () => require("./real/voiceover/driver").driver,
  },
  nvda: {
    title: "NVDA",
    simulated: false,
    exclusive: true,
    abilities: ["move between table cells", "switch modes", "read native programs", "read by character, word and line"],
    driver: () => require("./real/nvda/driver").driver,
  },
  orca: {
    title: "Orca",
    simulated: false,
    exclusive: false,
    abilities: ["move between table cells", "switch modes", "read native programs", "read by character, word and line"],
    driver: () => require("./real/orca/driver").driver,
  },
};
