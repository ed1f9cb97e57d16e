import { NEEDS_ORCA } from "../../support/orca";
import { readerContract } from "../contract";

readerContract("orca", { ...NEEDS_ORCA, settings: { timeout: 4000 } });
