// The installed Firefox. It is slow to open a window, so one case of each kind runs unless all are asked for.
import which from "which";
import { needsOrcaAnd } from "../support/orca";
import { readerContract } from "./contract";

const only = process.env.WHOLE_CONTRACT
  ? /./
  : /page load|a walk gives|change of state|late live message|follows a link/;
const hasFirefox = which.sync("firefox-esr", { nothrow: true }) || process.env.CI;

readerContract("guidepup-virtual", {
  skip: !hasFirefox && "It needs firefox-esr.",
  settings: { browser: "firefox" },
  only,
  except: {
    "a walk goes into a frame and out again": "It cannot read frames, and says so.",
    "a confirm box is heard and answered": "It cannot read the browser's own boxes, and says so.",
  },
});

readerContract("orca", {
  ...needsOrcaAnd("firefox-esr"),
  settings: { browser: "firefox", timeout: 8000 },
  only,
  except: {
    "a modal dialog is named as it opens": "Orca 43 moves into it without naming it.",
    "an alert that takes no focus is a summary too": "Orca 43 does not speak text that is put into an alert.",
  },
});
