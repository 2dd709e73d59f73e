import { once } from "node:events";
import { createServer } from "node:http";
import { speaker } from "../agents/hermes/speaker";
import { contextOf, HookedSession } from "../support/scenario";
import { HermesHome } from "../support/skills";
import { MeteredSession } from "../support/spending";

// What the agents do between the commands that the manual shows. A scene may add to `names` what stands in the test
// for a name on the page, and may return what the agent was told.

const LINKER = "error: linker cc not found";

/** A response of this model with this many tokens of input costs 50 cents. */
const RESPONSE = { model: "claude-haiku-4-5", input: 500_000 };

const inShop = (sandbox, id = "7c1e-build") => new MeteredSession(sandbox, id, sandbox.path("shop"));

/** A session that no hook saw. Each step is a command, with its error if it had one. */
function pastSession(sandbox, project, prompt, steps, said) {
  const session = new MeteredSession(sandbox, `${project}-night`, sandbox.path(project));
  let at = Date.now() - 3_600_000;
  session.write({ type: "user", message: { content: prompt } }, { at });
  for (const [command, error] of steps) {
    const use = { type: "tool_use", id: `${project}-${(at += 10_000)}`, name: "Bash", input: { command } };
    const content = error ? `Exit code 2\n${error}` : `${command} is done`;
    const result = { type: "tool_result", tool_use_id: use.id, content, is_error: Boolean(error) };
    session.respond({ ...RESPONSE, content: [use], at });
    session.write({ type: "user", message: { content: [result] } }, { at: at + 1 });
  }
  const message = { id: `${project}-end`, stop_reason: "end_turn", content: [{ type: "text", text: said }] };
  session.write({ type: "assistant", message }, { at: at + 10_000 });
}

async function failThrice(session, command, error) {
  await session.fail(command, error);
  const hint = contextOf(await session.fail(command, error));
  const { stopReason } = await session.fail(command, error);
  return `${hint}\n${stopReason}\n`;
}

/** Puts a stand-in for Claude Code on PATH, which reports each of these calls to our hook. */
function installClaude(sandbox, calls, { pays }) {
  const session = inShop(sandbox, "run-PID");
  const lines = calls.map(([command, response], n) => {
    const message = { id: `PID-${n}`, model: RESPONSE.model, usage: { input_tokens: RESPONSE.input }, content: [] };
    const paid = JSON.stringify({ type: "assistant", message, timestamp: "NOW" });
    const payload = session.payload("PostToolBatch", HookedSession.step(command, response));
    return `printf '%s\\n' '${paid}' >>'${pays ? session.transcript : "/dev/null"}'
printf %s '${payload}' | brake hook claude | grep -q '"continue":false' && exit 0`;
  });
  const start = `printf %s '${session.payload("SessionStart")}' | brake hook claude >/dev/null`;
  const script = ["#!/bin/sh", "mkdir -p ~/.claude/projects/project", start, ...lines, "exit 0\n"]
    .join("\n")
    .replaceAll("PID", () => "'$$'")
    .replaceAll("NOW", () => "'$(date -u +%FT%T.999Z)'");
  sandbox.write("bin/claude", script, 0o755);
}

export const SCENES = {
  night(sandbox) {
    const attempts = Array(12).fill(["make", LINKER]);
    pastSession(sandbox, "shop", "Fix the build", attempts, "I could not get make to work.");
    pastSession(sandbox, "blog", "Update the theme", [["npm update"], ["npm test"]], "The theme is up to date.");
  },

  connected(sandbox) {
    sandbox.brake("connect", "claude");
  },

  loop: (sandbox) => failThrice(inShop(sandbox), "make", LINKER),

  "flaky-test": (sandbox) => failThrice(inShop(sandbox), "npm run flaky", "Error: timed out"),

  async "five-dollars"(sandbox) {
    const session = inShop(sandbox);
    await session.send("SessionStart");
    for (let n = 1; n <= 10; n++) {
      session.respond(RESPONSE);
      await session.pass(`make part${n}`);
    }
  },

  async "plan-in-use"(sandbox) {
    const session = inShop(sandbox);
    const rate_limits = { five_hour: { used_percentage: 62, resets_at: Math.round(Date.now() / 1000) + 3600 } };
    const input = JSON.stringify({ session_id: session.id, transcript_path: session.transcript, rate_limits });
    sandbox.call(["hook", "claude"], { input });
    await session.pass();
  },

  "busy-claude": (sandbox) =>
    installClaude(
      sandbox,
      [1, 2, 3, 4, 5, 6].map((n) => [`make part${n}`, `built part${n}`]),
      { pays: true },
    ),

  // Its transcript is timed only to the second, so which responses belong to a loop would vary.
  "failing-claude": (sandbox) =>
    installClaude(sandbox, Array(4).fill(["make report", `Exit code 2\n${LINKER}`]), { pays: false }),

  async "ntfy-server"(sandbox, names) {
    const accepted = JSON.stringify({ id: "one", time: 0, event: "message" });
    const server = createServer((request, response) => request.resume().on("end", () => response.end(accepted)));
    await once(server.listen(0, "127.0.0.1"), "listening");
    sandbox.children.push({ kill: () => server.close() });
    const host = `127.0.0.1:${server.address().port}`;
    names.set("https://ntfy.example.com", `http://${host}`).set("ntfy.example.com", host);
  },

  "hermes-skills"(sandbox) {
    const hermes = new HermesHome(sandbox);
    hermes.agentSkill("browsing", "The browser tool does not work.");
    hermes.skill("weekly-report");
  },

  "hermes-installed"(sandbox) {
    sandbox.write(".hermes/config.yaml", "model: local\n");
  },

  "hermes-write"(sandbox) {
    new HermesHome(sandbox).stage("memory", { action: "add", target: "memory", content: "The user prefers pnpm." });
  },

  "hermes-loop"(sandbox) {
    const chat = { session_id: "one", chat: "me", platform: "telegram", cwd: sandbox.path("shop") };
    for (let n = 0; n < 3; n++)
      for (const event of speaker.fails("make", LINKER))
        sandbox.call(["hook", "hermes"], { input: JSON.stringify({ ...event, ...chat }) });
  },
};
