// Passes on to the virtual reader what no other world can see.
import { handOver, isFirstInstall, listen, tell } from "../events";
import { microtask } from "./natives";
import { wrapMethod } from "./wrapping";

function after(owner: object, name: string, report: (result: unknown, self: unknown, args: unknown[]) => void): void {
  wrapMethod(owner, name, (call, self, args) => {
    const result = call();
    report(result, self, args);
    return result;
  });
}

function isLive({ ariaLive, role }: ElementInternals): boolean {
  return !!ariaLive || role === "alert" || role === "status" || role === "log";
}

export function installHooks(): void {
  if (!isFirstInstall("hooks")) return;
  // The reader offers an element, and Playwright collects it from a world of its own.
  let offered: unknown = null;
  listen("offer", ({ relatedTarget }) => {
    offered = relatedTarget;
  });
  listen("collect", () => {
    handOver("offered", offered);
    offered = null;
  });

  after(Element.prototype, "attachShadow", (root) => handOver("shadow-root", root));
  after(HTMLElement.prototype, "attachInternals", (internals, element) =>
    microtask(() => isLive(internals as ElementInternals) && handOver("region", element)),
  );
  for (const owner of [Document.prototype, Element.prototype]) {
    after(owner, "ariaNotify", (_, node, args) => {
      const isUrgent = (args[1] as { priority?: string } | undefined)?.priority === "high";
      handOver("notifier", node);
      tell(isUrgent ? "notify-assertive" : "notify-polite", `${args[0]}`);
    });
  }
}
