import { readerContract } from "./contract";

readerContract("virtual");
