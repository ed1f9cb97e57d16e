// What each step means, with an example on the demo site. A test holds it to the definitions and runs every example.

import { ACTING } from "./acting";
import { CHECKING } from "./checking";
import { COMPARING } from "./comparing";
import type { StepEntry } from "./entry";
import { HEARING } from "./hearing";
import { MOVING } from "./moving";
import { SETTING_UP } from "./setting-up";

export interface StepGroup {
  title: string;
  entries: StepEntry[];
}

export const STEP_GUIDE: StepGroup[] = [
  { title: "Setting up", entries: SETTING_UP },
  { title: "Moving", entries: MOVING },
  { title: "Acting", entries: ACTING },
  { title: "Hearing", entries: HEARING },
  { title: "Baselines and captures", entries: COMPARING },
  { title: "Whole-page checks", entries: CHECKING },
];
