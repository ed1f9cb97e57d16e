// Every action, in the order of docs/steps.md.
import { ACTING } from "./acting";
import type { Action } from "./action";
import { APPLICATIONS } from "./applications";
import { CHECKING } from "./checking";
import { COMPARING } from "./comparing";
import { HEARING } from "./hearing";
import { INSPECTING } from "./inspecting";
import { MODES } from "./modes";
import { MOVING } from "./moving";
import { SETTING_UP } from "./setting-up";
import { TIME } from "./time";

export const TOPICS: Record<string, Record<string, Action>> = {
  "Setting up": SETTING_UP,
  "Native programs": APPLICATIONS,
  Moving: MOVING,
  Acting: ACTING,
  "Modes and text": MODES,
  Hearing: HEARING,
  Time: TIME,
  "States, tab order and headings": INSPECTING,
  "Baselines and captures": COMPARING,
  "Whole-page checks": CHECKING,
};

export const ACTIONS: Action[] = Object.values(TOPICS).flatMap(Object.values);
