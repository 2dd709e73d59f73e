import assert from "node:assert/strict";
import { openclawMessageUsage } from "../../../src/agents/openclaw/messages";
import { fromVersion2 } from "../../../src/agents/opencode/messages";
import { opencodeMessageUsage } from "../../../src/agents/opencode/usage";
import { existsSync, utimesSync } from "node:fs";
import { Pricer } from "../../../src/features/usage/pricing";
import { proposals } from "../../../src/features/usage/propose";
import { pruneIfDue } from "../../../src/store/sessions/prune";
import { addToLedger, dayTotal, ledgerOf } from "../../../src/store/sessions/usage-ledger";
import { openHome } from "../../../src/store/settings/home";
import { localDay } from "../../../src/text/days";
import { Sandbox } from "../../support/sandbox";
import { times } from "../../support/scenario";
import { configure, MeteredSession, observe, passing } from "../../support/spending";

const DAY_MS = 86_400_000;
const line = (fields) => ({
  at: Date.now(),
  agent: "claude",
  session: "s",
  turn: 0,
  calls: 1,
  tokens: 0,
  dollars: 0,
  minutes: 0,
  ...fields,
});

describe("prices", () => {
  const priced = (usage, own = {}, at = Date.now()) => new Pricer(own).price({ input: 0, output: 0, ...usage }, at);
  const dollars = (...args) => Number(priced(...args).dollars.toFixed(6));

  it("are list prices by kind of token, and by size where the maker has tiers", () => {
    const each = ["input", "cached", "cacheWrite", "longCacheWrite", "output"];
    assert.deepEqual(
      each.map((kind) => dollars({ model: "claude-haiku-4-5", [kind]: 1e6 })),
      [1, 0.1, 1.25, 2, 5],
    );
    assert.deepEqual(
      [1e5, 1e6].map((input) => dollars({ model: "gemini-2.5-pro", input })),
      [0.125, 2.5],
    );
  });

  it("are found under a router's name for the model", () => {
    for (const model of ["anthropic/claude-haiku-4.5", "global.anthropic.claude-haiku-4-5-20251001-v1:0"])
      assert.equal(dollars({ model, input: 1e6 }), 1, model);
  });

  it("are the user's before the agent's, and the agent's before the list's", () => {
    const usage = { model: "claude-haiku-4-5", cached: 1e6, dollars: 7 };
    assert.deepEqual([dollars(usage), dollars(usage, { "claude-*": { input: 3, output: 4 } })], [7, 3]);
  });

  it("are those of the newest relative for a model that is too new, and marked as an estimate", () => {
    const relatives = {
      "claude-opus-9-1": "claude-opus-5-5",
      "us.anthropic.claude-sonnet-9-v1:0": "claude-sonnet-5-5",
      "gpt-9.3-astra": "gpt-6-astra",
      "gpt-5.3-codex-spark": "gpt-5.3-codex",
      "kimi-for-coding": "kimi-k3",
    };
    for (const [model, relative] of Object.entries(relatives)) {
      const [guess, known] = [model, relative].map((name) => priced({ model: name, input: 1000, output: 100 }));
      assert.deepEqual([guess.dollars, guess.estimated, known.estimated], [known.dollars, true, undefined], model);
    }
  });

  it("are dear for a model of no known family, or of no name", () => {
    for (const model of ["constructor", undefined]) assert.equal(dollars({ model, input: 1e6, output: 1e6 }), 60);
  });

  it("are zero for local and free models, and for no hosted one", () => {
    for (const model of ["deepseek-r1:14b", "deepseek-v4-flash-free", "qwen/qwen3-coder:free", "ollama/llama3"])
      assert.equal(dollars({ model, input: 1e6 }), 0, model);
    for (const model of [
      "gpt-oss:120b-cloud",
      "ollama-cloud/gpt-oss:120b",
      "anthropic/claude-haiku-4.5:nitro",
      "ollama/gemini-3-pro-preview:latest",
      "claude-sonnet-4-6:latest",
      "ft:gpt-4.1:acme:7b-rival:x1",
      "together_ai/qwen3:32b",
      "qwen3-coder-plus",
      "glm-4.6",
    ])
      assert.ok(dollars({ model, input: 1e6 }) > 0, model);
  });

  it("go by the provider too, where an agent names it apart from the model", () => {
    const [model, input] = ["gpt-oss:120b", 1e6];
    const usages = (provider) => [
      opencodeMessageUsage({ modelID: model, providerID: provider, tokens: { input }, cost: 0 }),
      opencodeMessageUsage(fromVersion2({ model: { id: model, providerID: provider }, tokens: { input } }).info),
      openclawMessageUsage({ model, provider, usage: { input } }),
    ];
    for (const usage of usages("ollama-cloud")) assert.ok(dollars(usage) > 0);
    for (const usage of [...usages("ollama"), ...usages("my-desktop")]) assert.equal(dollars(usage), 0);
  });

  it("follow the hour of the response, and its speed", () => {
    const deepseek = (hour) => dollars({ model: "deepseek-v4-pro", input: 1e6 }, {}, Date.UTC(2026, 10, 3, hour));
    assert.deepEqual([deepseek(2), deepseek(12)], [1.32, 0.66]);
    assert.equal(dollars({ model: "claude-opus-4-8", input: 1e6, fast: true }), 10);
  });
});

describe("brake usage", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const usage = (...args) => JSON.parse(sandbox.brake("usage", "--json", ...args).stdout);
  const spent = (model, at) => passing({ at, usage: { model, input: 1_000_000 } });

  it("adds up by day, agent, project and job, and leaves what is unknown null", () => {
    observe(sandbox, "a", [spent("claude-haiku-4-5", "2026-03-01T12:00Z")], { BRAKE_JOB: "nightly" });
    observe(sandbox, "b", [spent("home-made", "2026-03-02T12:00Z")]);
    observe(sandbox, "c", [passing({ at: "2026-03-03T12:00Z" })]);
    assert.deepEqual(usage(), [
      { key: "2026-03-01", calls: 1, tokens: 1e6, dollars: 1 },
      { key: "2026-03-02", calls: 1, tokens: 1e6, dollars: 10, estimated: true },
      { key: "2026-03-03", calls: 1, tokens: null, dollars: null },
    ]);
    assert.deepEqual(usage("--by", "job"), [{ key: "nightly", calls: 1, tokens: 1e6, dollars: 1 }]);
    const mixed = { calls: 3, tokens: null, dollars: null, estimated: true, atLeast: { tokens: 2e6, dollars: 11 } };
    assert.deepEqual(usage("--by", "project"), [{ key: sandbox.project, ...mixed }]);
    assert.match(sandbox.brake("usage", "--by", "agent").stdout, /3 +at least 2M +at least \$11\.00/);
    assert.match(sandbox.brake("usage").stdout, /1M +about \$10\.00/);
    configure(sandbox, { prices: { "home-made": { input: 2, output: 2 } } });
    assert.deepEqual(
      usage("--since", "2026-03-02").map(({ dollars }) => dollars),
      [2, null],
    );
  });

  it("takes the sessions that we did not watch from their transcripts, and none twice", async () => {
    const yesterday = Date.now() - DAY_MS;
    const [old, fork, watched] = ["old", "fork", "watched"].map((id) => new MeteredSession(sandbox, id));
    for (const session of [old, fork]) {
      const content = [{ type: "tool_use", id: "t", name: "Bash", input: { command: "ls" } }];
      session.respond({ id: "first", input: 1e6, content, at: yesterday });
      const result = { type: "tool_result", tool_use_id: "t", content: "a" };
      session.write({ type: "user", message: { content: [result] } }, { at: yesterday });
    }
    watched.respond({ input: 30, model: "too-new" });
    await watched.pass();
    assert.deepEqual(usage()[0], { key: localDay(yesterday), calls: 1, tokens: 1e6, dollars: 1 });
    assert.deepEqual(usage("--by", "agent"), [
      { key: "claude", calls: 2, tokens: 1_000_030, dollars: 1.0003, estimated: true },
    ]);
    const audited = (...args) => JSON.parse(sandbox.brake("audit", "--json", ...args).stdout).sessions;
    assert.deepEqual(
      [audited("--since", localDay(yesterday)), audited("--since", localDay(Date.now()))],
      [{ claude: 2 }, {}],
    );
  });

  it("refuses a date that is none", () => {
    for (const date of ["someday", "2026-02-30", "2026-13-01", "5"]) {
      const { status, stderr } = sandbox.brake("usage", "--since", date);
      assert.deepEqual([status, /a date such as/.test(stderr)], [64, true], date);
    }
  });

  it("keeps a day's total through checkpoints, a torn line and compaction, until it is too old", () => {
    const home = openHome(sandbox.env);
    const [recent, ancient] = [3, 40].map((days) => Date.now() - days * DAY_MS);
    const file = (at) => sandbox.path(`.agent-brake/state/usage/${localDay(at)}.jsonl`);
    sandbox.write(file(recent), '{"v":1,"at');
    addToLedger(home, line({ at: ancient }));
    for (let i = 1; i <= 600; i++) {
      addToLedger(home, line({ at: recent, turn: i % 2 }));
      assert.equal(dayTotal(home, localDay(recent)).spent.calls, i);
    }
    for (const at of [recent, ancient]) utimesSync(file(at), new Date(at), new Date(at));
    pruneIfDue(home);
    assert.deepEqual([sandbox.read(file(recent)).trim().split("\n").length, existsSync(file(ancient))], [2, false]);
    assert.deepEqual(
      ledgerOf(home, localDay(recent)).map(({ calls }) => calls),
      [300, 300],
    );
    assert.equal(dayTotal(home, localDay(recent)).spent.calls, 600);
  });
});

describe("a proposed budget", () => {
  it("leaves room for ordinary work, and is not raised by a past runaway", () => {
    const turns = [...times(20, (i) => 40 + i), 5000].map((calls, turn) => line({ calls, turn }));
    assert.deepEqual(proposals(turns), [
      { scope: "turn", unit: "calls", limit: 180, samples: 21, stopped: 1, most: 5000 },
    ]);
  });
});
