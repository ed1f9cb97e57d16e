// The only code of ours that runs in the page's own world, because no other world can see what its scripts schedule.
// It runs before them, and adds no global and no DOM.
import { isFirstInstall, listen } from "../events";
import { followPlace } from "./focus-history";
import { watchCauses } from "./time/causes";
import { followChannels } from "./time/channels";
import { showSkippedTime } from "./time/clock";
import { followOperations } from "./time/operations";
import { followPorts } from "./time/ports";
import { followPromises } from "./time/promises";
import { answerQuestions } from "./time/questions";
import { followRequests } from "./time/requests";
import { holdForReaders } from "./time/scheduler";
import { scheduleTimers } from "./time/timers";
import { hideReadersChanges } from "./unseen";

export function installInMainWorld(): void {
  if (!isFirstInstall("time")) return;
  // A tab's blank page is shown between any two visits, and hardly ever used.
  const isUnused = window === top && !opener && location.href === "about:blank" && !document.body?.hasChildNodes();
  if (isUnused) listen("asking", install);
  else install();
}

let isInstalled = false;

function install(): void {
  if (isInstalled) return;
  isInstalled = true;
  showSkippedTime();
  watchCauses();
  holdForReaders();
  scheduleTimers();
  followPromises();
  followRequests();
  followChannels();
  followPorts();
  followOperations();
  answerQuestions();
  hideReadersChanges();
  followPlace();
}
