// A clipboard that stands in for the browser's: https://www.w3.org/TR/clipboard-apis/
import { getActiveElement } from "../dom";
import { listen, tell } from "../events";
import { wrapMethod } from "./wrapping";

/** By media type. What is not text is in Base64. */
type Content = Record<string, string>;

const { stringify, parse } = JSON;
const { Blob, ClipboardEvent, ClipboardItem, DataTransfer, File, InputEvent, Promise: NativePromise } = window;

export function offerClipboard(content: string): void {
  tell("clipboard", content);
}

/** `binding` names a global function that tells the visit what was copied. */
export function installClipboard(binding: string): void {
  const globals = window as unknown as Record<string, ((content: string) => Promise<void>) | undefined>;
  const [report, execCommand] = [globals[binding], document.execCommand.bind(document)];
  delete globals[binding];
  let content: Content = {};
  let writing = NativePromise.resolve();
  listen("clipboard", ({ detail }) => {
    content = parse(detail);
  });

  function keep(copied: Content): void {
    content = copied;
    report?.(stringify(copied)).catch(() => {});
  }

  function copy(type: "copy" | "cut", target: EventTarget): void {
    const clipboardData = new DataTransfer();
    if (!dispatch(target, type, clipboardData)) {
      const { types } = clipboardData;
      if (types.length) keep(Object.fromEntries(types.map((each) => [each, clipboardData.getData(each)])));
      return;
    }
    const selected = readSelection();
    if (!selected || (type === "cut" && !editedElement())) return;
    keep(selected);
    if (type === "cut" && mayEdit("deleteByCut")) execCommand("delete");
  }

  function paste(target: EventTarget): void {
    const data = new DataTransfer();
    for (const [type, value] of Object.entries(content)) {
      if (isText(type)) data.setData(type, value);
      else data.items.add(new File([toBlob(type, value)], type.replace("/", "."), { type }));
    }
    if (!dispatch(target, "paste", data)) return;
    const markup = editedElement()?.isContentEditable && content["text/html"];
    const inserted = markup || content["text/plain"];
    if (inserted && mayEdit("insertFromPaste", data))
      execCommand(markup ? "insertHTML" : "insertText", false, inserted);
  }

  // However a key or a menu asks, the browser sends one of these before it touches its own clipboard.
  for (const type of ["copy", "cut", "paste"] as const) {
    const takeOver = (event: Event): void => {
      if (!event.isTrusted) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      const [target = document] = event.composedPath();
      if (type === "paste") paste(target);
      else copy(type, target);
    };
    addEventListener(type, takeOver, true);
  }

  wrapMethod(Document.prototype, "execCommand", (call, self, [name]) => {
    const command = String(name).toLowerCase();
    if (self !== document || (command !== "copy" && command !== "cut")) return call();
    copy(command, getActiveElement() ?? document.body ?? document);
    return true;
  });

  const methods = window.Clipboard?.prototype;
  wrapMethod(methods, "writeText", async (_call, _self, [text]) => keep({ "text/plain": String(text) }));
  wrapMethod(methods, "readText", () => writing.then(() => content["text/plain"] ?? ""));
  wrapMethod(methods, "write", async (_call, _self, [items]) => {
    const [item] = items as ClipboardItem[];
    const blobs = item ? await NativePromise.all(item.types.map((type) => item.getType(type))) : [];
    const entries = blobs.map(async (blob, at) => [item?.types[at], await fromBlob(item?.types[at] ?? "", blob)]);
    writing = NativePromise.all(entries).then((all) => keep(Object.fromEntries(all)));
  });
  wrapMethod(methods, "read", async () => {
    await writing;
    const entries = Object.entries(content).map(([type, value]) => [type, toBlob(type, value)]);
    return entries.length ? [new ClipboardItem(Object.fromEntries(entries))] : [];
  });
  wrapMethod(window.Permissions?.prototype, "query", (call, _self, [asked]) => {
    const status = call() as Promise<PermissionStatus>;
    if (!/^clipboard-/.test((asked as PermissionDescriptor)?.name)) return status;
    return status.then((each) => Object.defineProperty(each, "state", { value: "granted" }));
  });
}

/** Gives false if the page took the event over. */
function dispatch(target: EventTarget, type: string, clipboardData: DataTransfer): boolean {
  const event = new ClipboardEvent(type, { bubbles: true, cancelable: true, composed: true });
  // Firefox ignores it as an option.
  return target.dispatchEvent(Object.defineProperty(event, "clipboardData", { value: clipboardData }));
}

function editedElement(): HTMLElement | undefined {
  const focus = getActiveElement();
  return focus?.matches(":read-write") ? (focus as HTMLElement) : undefined;
}

function mayEdit(inputType: string, dataTransfer?: DataTransfer): boolean {
  const options = { inputType, dataTransfer, bubbles: true, cancelable: true, composed: true };
  return !!editedElement()?.dispatchEvent(new InputEvent("beforeinput", options));
}

function readSelection(): Content | undefined {
  const [focus, selection] = [getActiveElement(), getSelection()];
  if (focus instanceof HTMLInputElement || focus instanceof HTMLTextAreaElement) {
    const { type, value, selectionStart, selectionEnd } = focus;
    // An email or number field does not tell what is selected in it.
    const text = selectionStart === null ? String(selection) : value.slice(selectionStart, selectionEnd ?? 0);
    if (type === "password") return undefined;
    if (text) return { "text/plain": text };
  }
  if (!selection?.rangeCount || !String(selection)) return undefined;
  // In a document with no window, the copy loads no image and runs no custom element.
  const holder = document.implementation.createHTMLDocument().body;
  holder.append(selection.getRangeAt(0).cloneContents());
  return { "text/plain": String(selection), "text/html": holder.innerHTML };
}

function isText(type: string): boolean {
  return !type.startsWith("image/");
}

function toBlob(type: string, value: string): Blob {
  return new Blob([isText(type) ? value : Uint8Array.from(atob(value), (each) => each.charCodeAt(0))], { type });
}

async function fromBlob(type: string, blob: Blob): Promise<string> {
  if (isText(type)) return blob.text();
  let bytes = "";
  for (const byte of new Uint8Array(await blob.arrayBuffer())) bytes += String.fromCharCode(byte);
  return btoa(bytes);
}
