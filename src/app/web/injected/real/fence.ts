import { unseen } from "../dom";

type Notify = (text: string, options: object) => void;

/**
 * Sends a mark through the browser's accessibility events, behind all that the page has caused so far. The page
 * cannot see it. Tells whether it could.
 */
export function sendFence(mark: string): boolean {
  const { ariaNotify } = Document.prototype as { ariaNotify?: Notify };
  ariaNotify?.call(document, mark, { priority: "high" });
  // Chromium sends its events every 150 ms, but at once when a state changes, even on an element that is not shown:
  // AXObjectCacheImpl::IsImmediateProcessingRequired.
  const hurry = document.createElement("earshot-fence");
  unseen(() => {
    document.documentElement.append(hurry);
    hurry.ariaExpanded = "true";
    hurry.remove();
  });
  return !!ariaNotify;
}

const world = globalThis as { earshotFence?: Element };

/** Firefox sends no AT-SPI event for `ariaNotify`, so its mark is the id of an empty element. Null removes it. */
export function placeFence(mark: string | null): boolean {
  const fence = mark ? document.createElement("earshot-fence") : undefined;
  unseen(() => {
    world.earshotFence?.remove();
    if (!fence) return;
    Object.assign(fence, { id: mark, role: "group", style: "all: initial; position: fixed" });
    document.documentElement.append(fence);
  });
  world.earshotFence = fence;
  return true;
}
