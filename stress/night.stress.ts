// One night with the real Claude Code, Codex and ntfy, from setting up to the morning's report. Each part goes on from
// the one before. Everything that the user reads on the way is written to test-output/night.txt.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { claudeLaunch, claudeModel, hasClaude, startClaude } from "../test/support/claude";
import { approveHooks, codexModel, hasCodex, startCodex } from "../test/support/codex";
import { hasNtfy, Ntfy } from "../test/support/ntfy";
import { BRAKE, ROOT, Sandbox } from "../test/support/sandbox";
import { failingBuild, times } from "../test/support/scenario";
import { configure } from "../test/support/spending";
import { until } from "../test/support/wait";

const REMEDY = "Use padStart, and drop left-pad.";
const SUBSCRIBED = { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "a-dummy" };
const inSeconds = (seconds) => Math.ceil(Date.now() / 1000) + seconds;
const shellLine = (words) => words.map((word) => `'${word}'`).join(" ");

function claudeHeaders(share, reset, status = "allowed") {
  const fields = { status, reset, "representative-claim": "five_hour", "5h-utilization": share, "5h-reset": reset };
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [`anthropic-ratelimit-unified-${key}`, value]),
  );
}

(hasClaude && hasCodex && hasNtfy ? describe : describe.skip)("a night", () => {
  let sandbox, shop, blog, ntfy, topic, phone, model, unanswered;
  const read = [];
  const loop = () => times(3, "sh build.sh");

  /** The sandbox as it is from another folder. */
  function project(name) {
    const there = Object.assign(Object.create(sandbox), { project: sandbox.path(name) });
    failingBuild(there);
    there.run("git", ["init"]);
    return there;
  }

  async function brake(...args) {
    const { stdout, stderr } = await shop.callAsync(args);
    read.push(`$ brake ${args.join(" ")}\n${stdout}${stderr}`);
    return stdout;
  }

  async function ended(running) {
    const { status, stdout, stderr } = await running.done;
    read.push(`The agent exits ${status}:\n${stdout}${stderr.slice(-700)}`);
    return running;
  }

  let seen = 0;
  async function nextMessage() {
    const message = await until("a message on the phone", () =>
      phone.slice(seen).find(({ priority }) => priority !== 1),
    );
    seen = phone.indexOf(message) + 1;
    const buttons = (message.actions ?? []).map(({ label }) => `[${label}]`).join(" ");
    read.push(`Phone, priority ${message.priority ?? 3}: ${message.title}\n${message.message}\n${buttons}`);
    return { ...message, stop: /\b[\da-f]{8}\b/.exec(message.message)?.[0] };
  }

  function set(settings) {
    configure(sandbox, { ...parse(sandbox.read(".agent-brake/config.json")), ...settings });
  }

  /** Claude Code in a terminal, on a subscription. Only there does it run its status line. */
  function claudeInTerminal(prompt) {
    const { program, args, env } = claudeLaunch(shop, model);
    const options = { env: { ...env, ...SUBSCRIBED, TERM: "xterm" }, input: null };
    return shop.start(
      "script",
      ["-qec", `stty cols 120 rows 40; exec ${shellLine([program, prompt, ...args])}`, "/dev/null"],
      options,
    );
  }

  before(() => {
    sandbox = new Sandbox();
    [shop, blog] = ["shop", "blog"].map(project);
  });
  afterEach(() => model?.stop());
  after(() => {
    mkdirSync(join(ROOT, "test-output"), { recursive: true });
    writeFileSync(join(ROOT, "test-output/night.txt"), read.join("\n\n"));
    sandbox.dispose();
  });

  it("is set up in the evening", async () => {
    sandbox.write(".claude/settings.json", '{ "statusLine": { "type": "command", "command": "echo my-own-line" } }');
    await brake("connect", "claude", "--plan");
    await brake("connect", "codex");
    await approveHooks(sandbox);
    ntfy = await new Ntfy(sandbox).start("deny-all");
    [topic] = /http\S+brake-\w{24}/.exec(
      await brake("alerts", "setup", "--server", ntfy.url, "--token", ntfy.token, "--yes"),
    );
    phone = await ntfy.subscribe(topic);
    assert.match((await nextMessage()).message, /This is a test/);
    set({ budget: { plan: { fiveHour: 80, week: 90 } } });
    await brake("doctor");
  });

  it("holds Claude Code at its share of the plan until the window resets", async () => {
    model = await claudeModel([...times(3, (n) => `sleep 2; echo part ${n}`), { say: "All three parts are done." }]);
    const reset = inSeconds(30);
    model.headers = claudeHeaders(0.85, reset);
    const agent = claudeInTerminal("Write the three parts.");
    const alert = await nextMessage();
    assert.match(alert.message, /85%/);
    assert.equal(alert.priority, 2);
    await brake("status");
    await until("the last request", () => model.requests.length === 4);
    assert.ok(Date.now() >= reset * 1000);
    await until("its turn to end", () =>
      /Claude Code finished \(waited for its plan\)/.test(shop.brake("report").stdout),
    );
    assert.match(agent.stdout, /my-own-line/);
    agent.kill("SIGTERM");
    await agent.done;
  });

  it("takes Continue and Stop Agent from the phone, each once", async () => {
    model = await claudeModel(times(12, "sh build.sh"));
    const agent = startClaude(shop, model);
    const first = await nextMessage();
    await ntfy.press(first, "Continue");
    const [second] = [await nextMessage(), await nextMessage()].filter(({ actions }) => actions);
    const requests = model.requests.length;
    await ntfy.press(first, "Continue");
    await ntfy.press(second, "Stop Agent");
    assert.equal((await nextMessage()).message, "The agent is stopped.");
    await ended(agent);
    assert.equal(model.requests.length, requests);
  });

  it("brings Codex an answer that is typed on the phone", async () => {
    model = await codexModel([...loop(), "echo skipped", { say: "I skipped the build." }]);
    const agent = startCodex(blog, model);
    await ntfy.type(topic, `${(await nextMessage()).stop} Skip the build.`);
    await nextMessage();
    assert.equal((await nextMessage()).message, "Answered.");
    await ended(agent);
    assert.deepEqual(model.occurrences("Skip the build."), [0, 0, 0, 1, 1]);
  });

  it("ends Codex's turn when nobody answers", async () => {
    set({ holdMinutes: 0.1 });
    model = await codexModel(times(8, "sh build.sh"));
    const agent = startCodex(shop, model, "Release the shop.");
    unanswered = (await nextMessage()).stop;
    await ended(agent);
  });

  it("parks a job that is stopped twice", async () => {
    for (const requests of [3, 3, 0]) {
      model?.stop();
      model = await claudeModel(loop());
      const { program, args, env } = claudeLaunch(blog, model);
      const line = [BRAKE, "run", "--job", "digest", "--", program, "-p", "Send the digest.", ...args];
      const { status } = await ended(blog.start(process.execPath, line, { env }));
      assert.deepEqual([status, model.requests.length], [2, requests]);
      if (requests > 0) await nextMessage();
    }
  });

  it("notes when each vendor lets its agent work again", async () => {
    const reset = inSeconds(3 * 3600);
    model = await claudeModel(["echo one", { refuse: { type: "rate_limit_error", message: "Rate limited" } }]);
    const { program, args, env } = claudeLaunch(blog, model);
    model.headers = claudeHeaders(1, reset, "rejected");
    await ended(blog.start(program, ["-p", "Translate the posts.", ...args], { env: { ...env, ...SUBSCRIBED } }));
    model.stop();
    model = await codexModel([{ refuse: { type: "usage_limit_reached", plan_type: "plus", resets_at: reset } }]);
    model.headers = {
      "x-codex-primary-used-percent": 100,
      "x-codex-primary-window-minutes": 300,
      "x-codex-primary-reset-at": reset,
    };
    await ended(startCodex(blog, model, "Tag the posts."));
  });

  it("tells in the morning what ran and what waits", async () => {
    await brake("status");
    const report = await brake("report");
    await brake("report", "--all");
    await brake("audit");
    await brake("log");
    assert.match(report, new RegExp(`brake answer ${unanswered} TEXT`));
    assert.match(await brake("explain", unanswered), /left-pad/);
    const { sessions, errors } = JSON.parse(shop.brake("report", "--json").stdout);
    assert.deepEqual(
      errors.map(({ projects }) => projects.toSorted()),
      [[blog.project, shop.project]],
    );
    assert.equal(errors[0].count, failingBuild(shop).runs());
    assert.deepEqual(sessions.map(({ outcome }) => outcome).sort(), [
      ...times(2, "finished"),
      ...times(4, "stopped"),
      ...times(2, "vendor-limit"),
    ]);
    assert.deepEqual(
      sandbox
        .status()
        .inbox.map(({ kind }) => kind)
        .sort(),
      ["parked-job", "plan-unmeasured", "plan-unmeasured", "stop", "vendor-limit", "vendor-limit"],
    );
  });

  it("takes the late answer to the resumed Codex, and remembers it for Claude Code", async () => {
    set({ budget: {} });
    const [, session] = /codex resume (\S+)/.exec(await brake("answer", unanswered, REMEDY, "--remember"));
    model = await codexModel([]);
    await ended(startCodex(shop, model, "Please go on.", "resume", session));
    assert.deepEqual(model.occurrences(REMEDY), [1]);
    model.stop();
    model = await claudeModel(["sh build.sh"]);
    await ended(startClaude(shop, model));
    assert.deepEqual(model.occurrences(REMEDY), [0, 1]);
    read.push(`The model reads: ${/[^"]*Use padStart[^"]*/.exec(model.requests[1].text)}`);
    await brake("remedies");
    await brake("report");
    await brake("disconnect", "claude");
    assert.equal(JSON.parse(sandbox.read(".claude/settings.json")).statusLine.command, "echo my-own-line");
  });
});
