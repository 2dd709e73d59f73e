import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { HookedSession } from "./scenario";

let responses = 0;

export function configure(sandbox, settings) {
  sandbox.write(".agent-brake/config.json", JSON.stringify(settings));
}

/** A session of Claude Code with a transcript, in which the test plays the model. */
export class MeteredSession extends HookedSession {
  transcript = this.sandbox.path(`.claude/projects/project/${this.id}.jsonl`);

  payload(event, fields = {}) {
    return super.payload(event, { transcript_path: this.transcript, ...fields });
  }

  write(record, { subagent = "", folder = ".", at = Date.now() } = {}) {
    const file = subagent
      ? this.transcript.replace(".jsonl", `/subagents/${folder}/agent-${subagent}.jsonl`)
      : this.transcript;
    const common = { uuid: randomUUID(), sessionId: this.id, cwd: this.cwd, timestamp: new Date(at).toISOString() };
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `${JSON.stringify({ ...common, ...record })}\n`);
  }

  respond({
    input = 0,
    cached = 0,
    output = 0,
    model = "claude-haiku-4-5",
    id = `m${++responses}`,
    content = [],
    ...place
  }) {
    const usage = { input_tokens: input, cache_read_input_tokens: cached, output_tokens: output };
    this.write({ type: "assistant", message: { id, model, usage, content } }, place);
  }
}

/** Gives `brake observe` these lines, or with none only looks. Returns what it printed for each. */
export function observe(sandbox, session, lines, env = {}) {
  const args = ["observe", "--session", session, ...(lines.length > 0 ? [] : ["--peek"])];
  const input = lines.map((line) => JSON.stringify(line)).join("\n");
  const { stdout, stderr } = sandbox.call(args, { input, env });
  if (stderr) throw new Error(stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

let passes = 0;

/** A call that works, and is like no other. */
export function passing(fields = {}) {
  return { tool: "shell", input: `make part${++passes}`, ok: true, output: `built part${passes}`, ...fields };
}
