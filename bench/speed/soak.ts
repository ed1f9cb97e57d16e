// 2,000 scenarios in one run: the pace and the memory of each fifth.
import { memoryOf } from "./memory";
import { startRun } from "./stacks";
import { mixedFeature } from "./workload";

const [SCENARIOS, EVERY] = [2000, 400];

export async function soak(site: { url: string; routes: object }): Promise<void> {
  const { child, done } = startRun("earshot", mixedFeature(SCENARIOS), site.url);
  let [loads, since] = [0, performance.now()];
  // Each scenario loads one page, so the server can count them.
  for (const path of ["/small", "/medium"]) {
    const page = site.routes[path];
    site.routes[path] = (_, response) => {
      response.writeHead(200, { "content-type": "text/html" }).end(page);
      if (++loads % EVERY !== EVERY - 10) return;
      const pace = (performance.now() - since) / Math.min(loads, EVERY);
      const { node, browser } = memoryOf(child.pid);
      console.log(`After ${loads} scenarios: ${pace.toFixed(0)} ms each, Node ${node} MB, browser ${browser} MB`);
      since = performance.now();
    };
  }
  const { code, output } = await done;
  if (code !== 0) throw new Error(`The run failed:\n${output.slice(-2000)}`);
}
