// The library's public surface.
import { runInThisContext } from "node:vm";

export type { EarshotWorld } from "../../support/world";
export type { AuditChoices } from "../actions/checking";
export type { Item, RoleName } from "../actions/items";
export type { CheckResult } from "../audit/check";
export type { Finding } from "../audit/finding";
export type { Matrix } from "../readers/matrix";
export type { Options } from "../settings/settings";
export type { Manner, ScreenReader } from "./screen-reader";
export type { Source } from "./starting";

// Jest runs each test file in a sandbox that cannot load ES modules and may fake the clock. Earshot is loaded
// outside it, where it also keeps one browser for all of a worker's files.
const realProcess: NodeJS.Process = runInThisContext("process");
const load = realProcess.getBuiltinModule("node:module").createRequire(__filename);
const library: typeof import("./starting") = load("./starting");

/** Its `process.env` is the test's, which in Jest is a copy. */
const bound = library.bind(() => process.env);

export const open = bound.open;
export const openHtml = bound.openHtml;
export const attach = bound.attach;
export const readAnnouncements = bound.readAnnouncements;
export const expectAnnouncement = bound.expectAnnouncement;
export const stopReaders = library.stopReaders;
export const WrongSpeech = library.WrongSpeech;
export const CouldNotTest = library.CouldNotTest;
