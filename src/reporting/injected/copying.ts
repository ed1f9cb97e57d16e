// Copies a failure as text for a ticket.
import { onClick, relabel } from "./page";

const SHOWN_MS = 3000;

export function installCopying(): void {
  const told = document.getElementById("told");
  let restore = (): void => {};
  onClick(".copy", async (button) => {
    restore();
    const isCopied = await copy(button.dataset.text ?? "");
    relabel(button, isCopied ? "Copied failure" : "Could not copy failure");
    told?.replaceChildren(isCopied ? "Copied" : "The browser did not allow copying");
    const timer = setTimeout(() => restore(), SHOWN_MS);
    restore = () => {
      clearTimeout(timer);
      relabel(button, "Copy failure");
      told?.replaceChildren();
    };
  });
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A CI server may show the report over plain HTTP, where there is no navigator.clipboard.
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  }
}
