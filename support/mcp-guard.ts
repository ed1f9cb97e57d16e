// Loaded into the run of an MCP client's feature. It judges each step's call as it is about to run.
import { checkCall, confine, type Permissions } from "../src/mcp/confinement";
import { guards } from "./step";

guards.push(async (call, { settings, visit }, world) => {
  const allowed: Permissions = world.parameters.earshotPermissions;
  await checkCall(settings, call, allowed);
  if (visit) confine(visit, allowed);
});
