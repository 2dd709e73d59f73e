import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "./sandbox";

/** Fires events at the installed plugin, in a stand-in for Hermes, and returns their results. */
export async function firePlugin(sandbox, events, ...flags) {
  const args = [join(ROOT, "test/fixtures/hermes_host.py"), sandbox.path(".hermes/plugins/agent-brake"), ...flags];
  const { status, stdout, stderr } = await sandbox.start("python3", args, { input: JSON.stringify(events) }).done;
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}
