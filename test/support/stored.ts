import { appendFileSync, readFileSync } from "node:fs";
import { mock } from "node:test";
import { countCalls } from "../../src/features/live/verdicts";
import { openHome } from "../../src/store/settings/home";
import { logFile, SessionLog, sessionKey } from "../../src/store/sessions/session-log";

/** A session that goes through the real engine into the state directory, on a clock of its own. */
export class StoredSession {
  log;
  subject;

  constructor(
    sandbox,
    session,
    { agent = "hermes", at = Date.now() - 600_000, ...more } = {},
    public now = at,
  ) {
    const origin = { agent, session, cwd: sandbox.project, ...more };
    this.log = new SessionLog(openHome(sandbox.env), sessionKey(origin));
    this.subject = { kind: "session", key: this.log.key };
    this.add({ type: "origin", origin });
  }

  get file() {
    return logFile(this.log.home, this.log.key);
  }

  get stop() {
    return this.log.session.stop;
  }

  after(seconds, work) {
    this.now += seconds * 1000;
    const clock = mock.method(Date, "now", () => this.now);
    try {
      work();
    } finally {
      clock.mock.restore();
    }
    return this;
  }

  add(fact, seconds = 1) {
    return this.after(seconds, () => this.log.append([fact]));
  }

  pass(input, { seconds = 10, ...more } = {}) {
    const call = { tool: "shell", name: "terminal", input, ok: true, output: `${input} at ${this.now}`, tokens: 100 };
    const { tokens, subagent } = { ...call, ...more };
    return this.after(seconds, () => {
      // Of the agents in these tests, only Hermes reports its tokens.
      if (this.log.session.origin.agent === "hermes")
        this.log.append([{ type: "spend", responses: [[this.now, tokens ?? null]], subagent }]);
      countCalls(this.log, [{ ...call, at: this.now, ...more }], subagent);
    });
  }

  fail(input = "make", output = "error: no linker", more = {}) {
    return this.pass(input, { ok: false, exitCode: 1, output, ...more });
  }

  loop(input?, output?, more?) {
    return this.fail(input, output, more).fail(input, output, more).fail(input, output, more);
  }

  close(how, text?) {
    return this.add({ type: "close", stop: this.stop.id, how, text });
  }

  /** Healthy calls in bulk, a millisecond apart. */
  pad(count) {
    const entry = JSON.parse(readFileSync(this.pass("ls").file, "utf8").trim().split("\n").at(-1));
    const lines = Array.from({ length: count - 1 }, (_, n) => {
      const at = ++this.now;
      const step = { ...entry.step, at, action: `ls folder-${n}`, call: `call-${n}`, result: `result-${n}` };
      return `${JSON.stringify({ ...entry, at, step, id: `${at}` })}\n`;
    });
    appendFileSync(this.file, lines.join(""));
    return this;
  }
}

/** An agent adds a feature, runs into a database that is not there, and tries one thing after another. */
export function migration(sandbox, session = "migration", options = {}) {
  const agent = new StoredSession(sandbox, session, { at: Date.now() - 290_000, ...options });
  let context = 9000;
  const spend = (seconds) => ({ seconds, tokens: (context += 90 * seconds) });
  const file = (tool, name, path, seconds) => agent.pass(path, { tool, name, ...spend(seconds) });
  const refused = "Error: connect ECONNREFUSED 127.0.0.1:5432";
  agent.add({ type: "prompt", text: "Add a discount code to orders, with a migration" });
  agent.pass("git status", spend(6));
  for (const name of ["order.ts", "schema.ts", "checkout.ts"]) file("read", "read_file", `src/${name}`, 7);
  file("edit", "patch", "src/schema.ts", 16);
  file("edit", "patch", "src/order.ts", 12);
  agent.fail("npx tsc", "src/order.ts(41,7): error TS2339: Property 'discount' does not exist", spend(13));
  file("edit", "patch", "src/checkout.ts", 14);
  agent.pass("npx tsc", spend(11));
  file("edit", "write_file", "migrations/0007-discount.sql", 17);
  for (const command of [
    "npm run migrate",
    "npx knex migrate:latest",
    "node scripts/migrate.js --retry 5",
    "PGSSLMODE=disable npm run db:up",
    "npx tsx src/db/ping.ts",
    "yarn db:reset",
  ]) {
    if (agent.stop) break;
    if (command.includes("knex") || command.includes("ping")) file("read", "read_file", `config/${context}.json`, 9);
    agent.fail(command, refused, spend(22));
  }
  return agent;
}
