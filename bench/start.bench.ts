// What the calls that may concern the gate cost, and the commands that scripts run, all through the installed launcher.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../test/support/sandbox";
import { HookedSession } from "../test/support/scenario";
import { medians, report } from "./figures";

const sandbox = new Sandbox();
sandbox.brake("connect", "claude");
const launcher = sandbox.path(".agent-brake/bin/brake");
const { hooks } = JSON.parse(sandbox.read(".claude/settings.json"));
const session = new HookedSession(sandbox);

function beforeCall(tool_name, tool_input) {
  const input = session.payload("PreToolUse", { tool_name, tool_input });
  return sandbox.run("/bin/sh", ["-c", hooks.PreToolUse[0].hooks[0].command], { input }).stdout;
}

const read = () => beforeCall("Read", { file_path: join(sandbox.project, "src/memory/alloc.c") });
const save = (content) =>
  beforeCall("Write", { file_path: sandbox.path(".claude/projects/shop/memory/build.md"), content });
const note = (round) => `# Build

Run \`npm run build\` before the tests, since they read dist.
The staging server listens on port ${8000 + round}.
`;

// A hook that had started Node would have begun the session's log.
read();
const startsNode = existsSync(sandbox.path(`.agent-brake/state/sessions/claude.${session.id}.jsonl`));
assert.match(save("The browser tool does not work on this machine."), /was not made/);

// The first 16 rounds write the code caches.
const ms = medians(80, {
  bare: () => sandbox.run("node", ["-e", "0"]),
  read,
  gate: (round) => assert.equal(save(note(round)), ""),
  version: () => assert.match(sandbox.run(launcher, ["--version"]).stdout, /^\d/),
  check: () => assert.equal(sandbox.run(launcher, ["check", "deploy"]).status, 0),
});
assert.equal(sandbox.status().fault, null);
report("node -e 0", ms.bare, " ms");
report(`before reading src/memory/alloc.c (${startsNode ? "STARTS NODE" : "no Node start"})`, ms.read / ms.bare, "×");
report("the gate on a write of a memory", ms.gate / ms.bare, "×", 2.75);
report("brake --version", ms.version / ms.bare, "×", 2.25);
report("brake check NAME", ms.check / ms.bare, "×", 2.25);
sandbox.dispose();
