// The functions that the observer is given in the page.
import { askProbe } from "../../../browser/page/ask-probe";
import { startTabbingAt } from "../../../browser/page/start-tabbing";
import { findCandidates } from "./candidates";
import { createControls } from "./controls";
import { createDiagnosis } from "./diagnosis";
import { createDom } from "./dom";
import { createFactSheet } from "./facts";
import { watchFocus } from "./focus";
import { clearOnLeaving } from "./leaving";
import { gatherNews } from "./news";
import { createPace } from "./pace";
import { watchPlayers } from "./players";
import { watchRegions } from "./regions";
import { createRevealer } from "./reveal";

export const PARTS = {
  askProbe,
  startTabbingAt,
  clearOnLeaving,
  createControls,
  createDiagnosis,
  createDom,
  createFactSheet,
  createPace,
  createRevealer,
  findCandidates,
  gatherNews,
  watchFocus,
  watchPlayers,
  watchRegions,
};

export type Parts = typeof PARTS;
