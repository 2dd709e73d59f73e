import { existsSync } from "node:fs";
import { join } from "node:path";
import { until } from "./wait";

/** A build that always fails the same way, and counts its runs outside the project. */
export function failingBuild(sandbox) {
  const tally = join(sandbox.dir, "runs");
  sandbox.write(
    join(sandbox.project, "build.sh"),
    `printf x >> '${tally}'\necho "error: cannot find module left-pad" >&2\nexit 3\n`,
  );
  return { command: "sh build.sh", runs: () => (existsSync(tally) ? sandbox.read(tally).length : 0) };
}

export function times(count, item) {
  return Array.from({ length: count }, (_, i) => (typeof item === "function" ? item(i) : item));
}

/** Starts `brake watch`, and waits until it attends. */
export async function attend(sandbox) {
  const watch = sandbox.startBrake("watch", "--json");
  await until("brake watch to start", () => watch.stdout.includes("\n"));
  const latest = () => JSON.parse(watch.stdout.trim().split("\n").at(-1));
  return Object.assign(watch, {
    latest,
    nextStop: (after?) => until("a stop", () => latest().stops.find(({ id }) => id !== after?.id)),
  });
}

let calls = 0;

/** Plays Claude Code's side of the hook protocol for one session, through the real command. */
export class HookedSession {
  constructor(
    public sandbox,
    public id = "session-1",
    public cwd = sandbox.project,
  ) {}

  payload(event, fields = {}) {
    return JSON.stringify({ session_id: this.id, cwd: this.cwd, hook_event_name: event, ...fields });
  }

  /** Resolves to the hook's reply, or to undefined for none. */
  async send(event, fields?) {
    const { status, stdout } = await this.sandbox.callAsync(["hook", "claude"], { input: this.payload(event, fields) });
    if (status !== 0) throw new Error(`the hook exited with ${status}`);
    return stdout ? JSON.parse(stdout) : undefined;
  }

  static step(command, response) {
    return {
      tool_calls: [
        { tool_name: "Bash", tool_input: { command }, tool_use_id: `call-${++calls}`, tool_response: response },
      ],
    };
  }

  fail(command = "make", error = "error: no rule to make target", fields = {}) {
    return this.send("PostToolBatch", { ...HookedSession.step(command, `Exit code 2\n${error}`), ...fields });
  }

  pass(command = "make", fields = {}) {
    return this.send("PostToolBatch", { ...HookedSession.step(command, `done ${calls}`), ...fields });
  }

  before(command, fields = {}) {
    return this.send("PreToolUse", { tool_name: "Bash", tool_input: { command }, ...fields });
  }

  prompt(prompt) {
    return this.send("UserPromptSubmit", { prompt });
  }

  /** Fails twice, and returns the third failure's reply in an object, as it may be held. */
  async loop(command?, error?, fields?) {
    await this.fail(command, error, fields);
    await this.fail(command, error, fields);
    return { reply: this.fail(command, error, fields) };
  }
}

export function contextOf(reply) {
  return reply?.hookSpecificOutput?.additionalContext;
}

export function refusalOf(reply) {
  return reply?.hookSpecificOutput?.permissionDecisionReason;
}
