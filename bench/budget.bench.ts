// All of Claude Code's hooks for one ordinary call with every limit set: in a new home, and in one that is full.
import { truncateSync } from "node:fs";
import { countSpending } from "../src/features/usage/spending";
import { openHome } from "../src/store/settings/home";
import { call, storeSession } from "../test/support/aged";
import { Sandbox } from "../test/support/sandbox";
import { HookedSession } from "../test/support/scenario";
import { MeteredSession } from "../test/support/spending";
import { medians, report } from "./figures";
import { setEveryLimit } from "./limits";

const ROUNDS = 200;
const sandboxes = [];

function oneCall({ sessions, megabytes }) {
  const sandbox = new Sandbox();
  sandboxes.push(sandbox);
  sandbox.brake("connect", "claude");
  setEveryLimit(sandbox);
  const home = openHome(sandbox.env);
  for (let n = 0; n < sessions; n++)
    countSpending(storeSession(home, `old-${n}`, { passes: 1 }), { calls: [call("ls", true)] });
  const session = new MeteredSession(sandbox);
  session.write({});
  truncateSync(session.transcript, megabytes * 1e6);
  session.write({});
  const { hooks } = JSON.parse(sandbox.read(".claude/settings.json"));
  return (round) => {
    const command = `npm test -- suite-${round}`;
    const output = `${"✔ a test that passes\n".repeat(40)}${round} passing`;
    session.respond({ input: 100, cached: 800, output: 100 });
    const payloads = {
      PreToolUse: { tool_name: "Bash", tool_input: { command } },
      PostToolBatch: HookedSession.step(command, output),
    };
    for (const [event, fields] of Object.entries(payloads)) {
      const input = session.payload(event, fields);
      const { stdout } = sandbox.run("/bin/sh", ["-c", hooks[event][0].hooks[0].command], { input });
      if (stdout) throw new Error(`That was no ordinary call: ${stdout}`);
    }
    session.write({ type: "user", message: { content: output } });
  };
}

const works = { fresh: oneCall({ sessions: 0, megabytes: 0 }), full: oneCall({ sessions: 10_000, megabytes: 500 }) };
const ms = medians(ROUNDS, { bare: () => sandboxes[0].run("node", ["-e", "0"]), ...works });
for (const sandbox of sandboxes) {
  const [{ tokens, atLeast }] = JSON.parse(sandbox.brake("usage", "--by", "agent", "--json").stdout);
  if ((tokens ?? atLeast.tokens) !== ROUNDS * 1000) throw new Error("Not every response was counted.");
  sandbox.dispose();
}
report("node -e 0", ms.bare, " ms");
report("with a budget, against node -e 0", ms.fresh / ms.bare, "×", 1.75);
report("with 10,000 sessions today and a transcript of 500 MB", ms.full / ms.bare, "×", 1.75);
