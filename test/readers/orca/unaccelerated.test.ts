// The path that uses none of Orca's internals. It is slow, so only one case of each kind runs unless all are asked for.
import { NEEDS_ORCA } from "../../support/orca";
import { readerContract } from "../contract";

process.env.EARSHOT_ORCA_ACCELERATOR = "off";

const only = process.env.WHOLE_CONTRACT
  ? /./
  : /page load|identical neighbours|late live message|follows focus|change of state/;
readerContract("orca", { ...NEEDS_ORCA, settings: { timeout: 8000 }, only });
