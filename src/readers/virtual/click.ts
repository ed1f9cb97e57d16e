// A trusted click that needs no pointer: see `arm` in page/controls.ts.
import type { Session } from "../../app/web/playwright/session";
import type { Tabs } from "../../app/web/tabs";
import type { PageDocument } from "./document";
import { isPseudoControl } from "./pseudo-controls";
import { type AxNode, closest, findWithin } from "./tree/node";

/** A private-use character, which no page has as an access key. */
const ACCESS_KEY = "\ue5a1";
const [ALT, CONTROL] = [1, 2];

const accessModifiers = new WeakMap<Session, Promise<number>>();

/** They depend on the browser's system, which for a remote browser is not ours. */
function modifiersFor(session: Session): Promise<number> {
  const modifiers =
    accessModifiers.get(session) ??
    session.send("Browser.getVersion").then(({ userAgent }) => (userAgent.includes("Macintosh") ? ALT | CONTROL : ALT));
  accessModifiers.set(session, modifiers);
  return modifiers;
}

const isSelect = ({ role, element }: AxNode): boolean => role === "combobox" && element?.tag === "select";

export function isOpenSelect(node: AxNode | undefined): boolean {
  return !!node && isSelect(node) && node.properties.expanded === true;
}

export const isOptionOfSelect = (node: AxNode | undefined): boolean =>
  node?.role === "option" && !!closest(node, isSelect);

export function enabledOptionsBefore(option: AxNode): number {
  const options = findWithin(closest(option, isSelect) ?? option, ({ role }) => role === "option");
  return options.slice(0, options.indexOf(option)).filter(({ properties }) => !properties.disabled).length;
}

/** An option that a field offers while it keeps focus itself. */
export function isSuggestion(node: AxNode | undefined, focus: AxNode | undefined): boolean {
  const isOffering = !!focus && !isSelect(focus) && (focus.role === "combobox" || !!focus.activeDescendantId);
  return isOffering && !!closest(node, ({ role }) => role === "option");
}

/** The key that operates a focused control on which the access key would not do what a reader's click does. */
export async function keyInsteadOfClick(
  tabs: Tabs,
  node: AxNode | undefined,
  isListOpen: boolean,
): Promise<"Space" | "Enter" | undefined> {
  if (node?.properties.focusable !== true) return undefined;
  if (isSelect(node)) return isListOpen ? "Enter" : "Space";
  return closest(node, isSelect) || (await isPseudoControl(tabs, node)) ? "Enter" : undefined;
}

/** `session` is the tab's own. Tells whether the node was still there. */
export async function click(
  session: Session,
  document: PageDocument,
  domId: number,
  keepsFocus: boolean,
): Promise<boolean> {
  const [isArmed, modifiers] = await Promise.all([
    document.unlessGone(document.callOn("arm", domId, ACCESS_KEY, keepsFocus ? "keep focus" : "")),
    modifiersFor(session),
  ]);
  if (!isArmed) return false;
  await session.send("Input.dispatchKeyEvent", {
    type: "char",
    modifiers,
    text: ACCESS_KEY,
    unmodifiedText: ACCESS_KEY,
  });
  document.call("disarm").catch(() => {});
  return true;
}
