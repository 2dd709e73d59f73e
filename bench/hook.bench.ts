// All of Claude Code's hooks for one ordinary tool call, run through their installed command lines.
import { stepOf } from "../src/brake/classify/step";
import { openHome } from "../src/store/settings/home";
import { SessionLog } from "../src/store/sessions/session-log";
import { Sandbox } from "../test/support/sandbox";
import { HookedSession, times } from "../test/support/scenario";
import { medians, report } from "./figures";

const sandbox = new Sandbox();
sandbox.brake("connect", "claude");
const { hooks } = JSON.parse(sandbox.read(".claude/settings.json"));

/** A session of so many events, one in five of them a failure. */
function sessionWith(events) {
  const session = new HookedSession(sandbox, `with-${events}`);
  const log = new SessionLog(openHome(sandbox.env), `claude.${session.id}`);
  const word = (n) => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
  const call = (n) => ({
    tool: "shell",
    name: "Bash",
    input: `make ${word(n)}`,
    ok: n % 5 > 0,
    output: `error: module m${word(n)}x is broken`,
    at: Date.now(),
  });
  for (let done = 0; done < events; done += 100)
    log.append(times(100, (i) => ({ type: "call", step: stepOf(call(done + i)) })));
  return session;
}

function oneCall(session) {
  return (round) => {
    const command = `npm test -- suite-${round}`;
    const payloads = {
      PreToolUse: { tool_name: "Bash", tool_input: { command } },
      PostToolBatch: HookedSession.step(command, `${"✔ a test that passes\n".repeat(40)}${round} passing`),
    };
    for (const [event, fields] of Object.entries(payloads)) {
      const { stdout } = sandbox.run("/bin/sh", ["-c", hooks[event][0].hooks[0].command], {
        input: session.payload(event, fields),
      });
      if (stdout) throw new Error(`That was no ordinary call: ${stdout}`);
    }
  };
}

const ms = medians(200, {
  bare: () => sandbox.run("node", ["-e", "0"]),
  short: oneCall(sessionWith(100)),
  long: oneCall(sessionWith(100_000)),
});
if (sandbox.status().fault) throw new Error(sandbox.status().fault);
report("node -e 0", ms.bare, " ms");
report("all hooks of one call", ms.short, " ms");
report("against node -e 0", ms.short / ms.bare, "×", 1.75);
report("after 100,000 events against 100", ms.long / ms.short, "×", 1.15);
sandbox.dispose();
