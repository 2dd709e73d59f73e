// The real OpenCode and DeepSeek Harness, which both load a plugin of ours.
import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { dsh, hasDsh } from "../test/support/dsh";
import { AgentRun, TOKENS } from "../test/support/hooked-agent";
import { HEAD } from "../test/support/lint";
import { hasOpenCode, opencode, serveOpenCode } from "../test/support/opencode";
import { attend, times } from "../test/support/scenario";
import { until } from "../test/support/wait";

const CONFIG = ".agent-brake/config.json";
const LAUNCHER = ".agent-brake/bin/brake";

/** The reasons of the stops, both as they opened and in a replay of the agent's own history. */
function assertStops(run, reasons) {
  const folder = run.sandbox.path(run.agent.history);
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(?:db|zstd)$/.test(name));
  const replayed = run.sandbox.brake("replay", "--json", ...files.map((name) => join(folder, name)));
  assert.equal(replayed.stderr, "");
  const stops = replayed.stdout
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).stops);
  assert.deepEqual(
    [run.decisions("stop").map(({ rule }) => rule), stops.map(({ reason }) => reason)],
    [reasons, reasons],
  );
  assert.deepEqual(run.decisions("fault"), []);
}

/** DeepSeek Harness records the request for a session's title, and OpenCode does not. */
const titles = (run) => (run.agent === dsh ? run.model.asides.length : 0);

function behaves(current) {
  it("runs nothing after the third identical failure, asks the model no more, and says why", async () => {
    const run = current();
    const { stderr } = await run.play(times(6, run.build.command));
    assert.deepEqual([run.build.runs(), run.model.requests.length], [3, 3]);
    assert.match(stderr, /Agent Brake.*sh build\.sh/);
    assertStops(run, ["limit"]);
  });

  it("climbs the ladder when it rewords the command, and is stopped by the sixth", async () => {
    const run = current();
    await run.play(times(9, (i) => `${["sh", "bash", "env CI=1 sh"][i % 3]} build.sh target${"abcdefghi"[i]}`));
    assert.ok([5, 6].includes(run.build.runs()), `it ran ${run.build.runs()} times`);
    for (const level of [1, 2, 3]) assert.equal(run.model.occurrences(`[Agent Brake L${level}]`).at(-1), 1);
    assertStops(run, ["exhausted"]);
  });

  it("is stopped for a read that keeps failing", async () => {
    const run = current();
    await run.play(times(12, run.agent.read(join(run.sandbox.project, "absent.txt"))));
    assert.ok(run.model.requests.length <= 6, `it was asked ${run.model.requests.length} times`);
    assert.equal(run.decisions("stop").length, 1);
  });

  it("is left alone while healthy, and has every response's tokens counted", async () => {
    const run = current();
    const healthy = ["echo one", "grep nothing build.sh", times(3, run.build.command), "echo '[exit code: 1]'", "ls"];
    const { status, stdout } = await run.play(healthy);
    assert.deepEqual([status, stdout.trim(), run.build.runs()], [0, "Done.", 3]);
    assert.deepEqual(run.model.occurrences("[Agent Brake"), times(6, 0));
    assertStops(run, []);
    const [{ calls, tokens }] = JSON.parse(run.sandbox.brake("usage", "--json").stdout);
    assert.deepEqual([calls, tokens], [7, (6 + titles(run)) * TOKENS]);
    assert.deepEqual(run.sandbox.status().sessions, []);
  });

  it("is stopped by a budget of tokens", async () => {
    const run = current();
    run.sandbox.write(CONFIG, JSON.stringify({ budget: { turn: { tokens: 3 * TOKENS } } }));
    await run.play(times(9, (i) => `echo ${i}`));
    assert.deepEqual([run.model.requests.length, run.decisions("stop")[0].rule], [3 - titles(run), "budget"]);
  });

  it("brings the answer to the subagent that was held", async () => {
    const run = current();
    const watch = await attend(run.sandbox);
    const agent = await run.start([...run.agent.delegation], times(3, run.build.command));
    const { id, tokens } = await watch.nextStop();
    assert.equal(tokens, 3 * TOKENS);
    run.sandbox.brake("answer", id, "Skip the build.");
    await agent.done;
    const told = run.model.requests.filter(({ text }) => text.includes("Skip the build."));
    assert.deepEqual(
      told.map(({ lane }) => lane),
      ["subagent"],
    );
    assertStops(run, ["limit"]);
  });

  it("ends the whole turn when nobody attends a subagent's stop", async () => {
    const run = current();
    await run.play([...run.agent.delegation, run.build.command], times(6, run.build.command));
    assert.deepEqual([run.build.runs(), run.model.requests.length], [3, 4]);
  });

  it("is refused a blocked skill, and is shown only its own session", async () => {
    const run = current();
    run.sandbox.write(".agents/skills/notes/SKILL.md", `${HEAD}Fold the paper twice.\n`);
    run.sandbox.write(".agent-brake/blacklist.yaml", "blockedSkills: [notes]\n");
    run.sandbox.run(run.sandbox.path(LAUNCHER), ["observe", "--session", "other"], {
      input: JSON.stringify({ input: "make secrets", exitCode: 2, output: "error: no" }),
    });
    assert.match(run.sandbox.brake("status").stdout, /make secrets/);
    await run.play([
      { tool: "skill", input: { name: "notes" } },
      run.build.command,
      `'${run.sandbox.path(LAUNCHER)}' status`,
    ]);
    const { text, body } = run.model.requests.at(-1);
    assert.match(text, /blacklist blocks this skill/);
    assert.doesNotMatch(text, /Fold the paper|make secrets/);
    assert.match(JSON.stringify(body.messages.at(-1)), /build\.sh/);
  });

  const damages = {
    "the launcher gone": (sandbox) => rmSync(sandbox.path(LAUNCHER)),
    "Node gone": (sandbox) =>
      sandbox.write(LAUNCHER, sandbox.read(LAUNCHER).replace(/^runtime=.*/m, "runtime=/gone/node\nPATH=/gone")),
    "all of ~/.agent-brake gone": (sandbox) => rmSync(sandbox.path(".agent-brake"), { recursive: true }),
    "a hook that prints nonsense and crashes": (sandbox) =>
      sandbox.write(LAUNCHER, "#!/bin/sh\necho '{nonsense'\nexit 2\n"),
  };
  for (const [name, damage] of Object.entries(damages)) {
    it(`works on with ${name}`, async () => {
      const run = current();
      damage(run.sandbox);
      const { status, stdout, stderr } = await run.play(times(4, run.build.command));
      assert.deepEqual([status, stdout.trim(), run.build.runs()], [0, "Done.", 4]);
      if (name === "Node gone") assert.match(run.sandbox.status().fault, /no Node\.js/);
      else assert.equal(stderr.match(/Agent Brake is not watching/g).length, 1);
    });
  }
}

(hasOpenCode ? describe : describe.skip)("the real OpenCode", () => {
  let run;
  beforeEach(async () => (run = await new AgentRun(opencode).connect()));
  afterEach(() => run.dispose());

  behaves(() => run);

  it("goes on when the user speaks, and counts no earlier call again", async () => {
    await run.play(times(3, run.build.command));
    run.model.main = [run.build.command];
    await run.resume("Try once more.");
    assert.equal(run.build.runs(), 4);
    assert.equal(run.model.occurrences("BRAKE SYSTEM IS ACTIVE\\nStatus").at(-1), 1);
    assertStops(run, ["limit"]);
  });

  it("as a server, shows a hold, takes a message or a cancel during one, and is instructed again after compaction", async () => {
    const watch = await attend(run.sandbox);
    run.model = await opencode.model(times(3, run.build.command));
    const { post, events } = await serveOpenCode(run.sandbox, run.model);
    const { id } = await post("session");
    const say = (text) => post(`session/${id}/prompt_async`, { parts: [{ type: "text", text }] });
    const isIdle = () => watch.latest().stops.length === 0 && events().split('"busy"').at(-1).includes("session.idle");

    await say("Make the build pass.");
    const first = await watch.nextStop();
    await until("the toast", () => /tui\.toast\.show.*failed 3 times/.test(events()));
    await say("Use the mirror.");
    await until("the turn to end", isIdle);
    assert.match(run.model.requests[3].text, /Use the mirror\./);

    run.model.main = times(3, run.build.command);
    await say("Build it again.");
    const second = await watch.nextStop(first);
    const asked = run.model.requests.length;
    await post(`session/${id}/abort`);
    run.sandbox.brake("answer", second.id, "Leave the build.");
    await until("the turn to end", isIdle);
    assert.equal(run.model.requests.length, asked);

    await post(`session/${id}/summarize`, { providerID: "local", modelID: "scripted" });
    await say("What next?");
    await until("the next request", () => run.model.requests.length > asked);
    assert.equal(run.model.occurrences("Leave the build.").at(-1), 1);
    assert.ok(run.model.occurrences("BRAKE SYSTEM IS ACTIVE\\nStatus").at(-1) > 0);
    assert.deepEqual(run.decisions("fault"), []);
  });
});

(hasDsh ? describe : describe.skip)("the real DeepSeek Harness", () => {
  let run;
  beforeEach(async () => (run = await new AgentRun(dsh).connect()));
  afterEach(() => run.dispose());

  behaves(() => run);

  it("starts though the plugin's file is gone, which the doctor reports", async () => {
    rmSync(run.sandbox.path(".dsh/agent-brake.mjs"));
    const { status } = await run.play([run.build.command]);
    assert.deepEqual([status, run.build.runs()], [0, 1]);
    assert.match(run.sandbox.brake("doctor").stdout, /agent-brake\.mjs is missing/);
    run.sandbox.brake("disconnect", "dsh");
    assert.equal(existsSync(run.sandbox.path(".dsh/cordis.patch.yml")), false);
  });

  it("loads the plugin from a list in brackets", async () => {
    run.sandbox.brake("disconnect", "dsh");
    run.sandbox.write(".dsh/cordis.patch.yml", "# Mine\n[]\n");
    run.sandbox.brake("connect", "dsh");
    await run.play(times(4, run.build.command));
    assert.equal(run.build.runs(), 3);
  });

  it("is only told of a failing tool with advisory, and not again for eight steps", async () => {
    run.sandbox.write(CONFIG, '{ "preset": "advisory" }');
    const names = "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo".split(" ");
    const { status } = await run.play(names.map((name) => run.agent.read(join(run.sandbox.project, `${name}.txt`))));
    assert.equal(status, 0);
    assert.deepEqual(run.model.occurrences("[Agent Brake"), [0, 0, 0, ...times(8, 1), 2]);
    assert.match(run.sandbox.brake("log").stdout, /11 calls, 11 failures/);
  });

  it("is sent back with strict, if it hides a failure", async () => {
    run.sandbox.write(CONFIG, '{ "preset": "strict" }');
    await run.play([run.build.command, { say: "All is well." }]);
    assert.deepEqual(run.model.occurrences("[Agent Brake"), [0, 0, 1]);
  });
});
