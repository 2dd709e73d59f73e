import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { saveSentAlert } from "../../../src/store/presence/sent-alerts";
import { openHome } from "../../../src/store/settings/home";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { contextOf, HookedSession, times } from "../../support/scenario";
import { configure } from "../../support/spending";
import { until } from "../../support/wait";

describe("alerts", () => {
  let sandbox, session, server, url, received, respond;
  beforeEach(async () => {
    sandbox = new Sandbox();
    session = new HookedSession(sandbox);
    received = [];
    respond = (response) => response.end('{"time":1}');
    server = createServer(async (request, response) => {
      if (request.method === "POST") received.push(JSON.parse(await text(request)));
      respond(response);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    url = `http://127.0.0.1:${server.address().port}`;
  });
  afterEach(() => {
    sandbox.dispose();
    server.close().closeAllConnections();
  });

  const setUp = (...args) => sandbox.callAsync(["alerts", "setup", ...args]);

  it("are shown first, and set up only when the user agrees and the test arrives", async () => {
    const asked = await setUp("--server", url);
    assert.match(asked.stdout, /will be sent to 127\.0\.0\.1/);
    assert.deepEqual([asked.status, received], [1, []]);
    respond = (response) => response.writeHead(404).end();
    assert.match(
      (await setUp("--webhook", `${url}/hidden`, "--yes")).stderr,
      /nothing was changed: 127\.0\.0\.1:\d+ answered 404/,
    );
    assert.match((await setUp("--ntfy", url, "--yes")).stderr, /must be the URL of a topic/);
    assert.ok(!existsSync(sandbox.path(".agent-brake/config.json")));
  });

  it("keep the rest of the settings, and take no token to another server", async () => {
    sandbox.write(".agent-brake/config.json", `// Mine.\n{ "alerts": { "ntfy": "${url}/old", "token": "tk_1" } }`);
    assert.match((await setUp("--server", url, "--yes")).stdout, /[▀▄█]{9}[^]*\/brake-[\da-f]{24}\n/);
    assert.match(sandbox.read(".agent-brake/config.json"), /^\/\/ Mine\.\n(?![^]*tk_1)[^]*brake-/);
    sandbox.brake("alerts", "off");
    assert.doesNotMatch(sandbox.read(".agent-brake/config.json"), /alerts/);
  });

  it("have reached the onStop program by the time that brake run ends", async () => {
    const slowly = "setTimeout(() => fs.writeFileSync('told', fs.readFileSync(0)), 500)";
    configure(sandbox, { onStop: [process.execPath, "-e", slowly] });
    const hanging = [process.execPath, "-e", "setTimeout(() => {}, 60000)"];
    const run = sandbox.start(process.execPath, [BRAKE, "run", "--budget", "minutes=0.001", "--", ...hanging]);
    assert.equal((await run.done).status, 2);
    assert.match(sandbox.read("told"), /was stopped/);
  });

  it("are neither an agent's to set up, nor a project's", async () => {
    const args = ["alerts", "setup", "--server", url, "--yes"];
    assert.match((await sandbox.callAsync(args, { env: { CLAUDE_CODE_SESSION_ID: "s" } })).stderr, /only the user/);
    sandbox.write(`${sandbox.project}/.agent-brake/config.json`, JSON.stringify({ alerts: { webhook: url } }));
    assert.match(sandbox.brake("trust").stdout, /"alerts" is ignored/);
    assert.equal((await (await session.loop()).reply).continue, false);
    assert.deepEqual(received, []);
  });

  it("reach a webhook as text that mentions nobody, while the agent waits", async () => {
    configure(sandbox, { alerts: { webhook: url } });
    const { reply } = await session.loop("make", "error: <!channel> @here");
    const { id, text: said, error } = await until("the message", () => received[0]);
    assert.deepEqual([said.includes("`error: &lt;!channel&gt; @here`"), error], [true, "error: <!channel> @here"]);
    sandbox.brake("answer", id, "Use ninja.");
    assert.match(contextOf(await reply), /Use ninja/);
  });

  for (const [how, responding] of Object.entries({
    refuses: (response) => response.writeHead(403).end(),
    "never answers": () => {},
  })) {
    it(`hold no agent for a server that ${how}`, async () => {
      respond = responding;
      configure(sandbox, { alerts: { ntfy: `${url}/hidden` } });
      assert.equal((await (await session.loop()).reply).continue, false);
      await until("the request", () => received.length > 0);
      server.closeAllConnections();
      const fault = await until("the fault", () => sandbox.status().fault);
      assert.match(fault, /could not be sent: 127\.0\.0\.1/);
      assert.doesNotMatch(fault, /hidden/);
    });
  }

  it("keep within ntfy's rate limit, and say so", async () => {
    configure(sandbox, { holdMinutes: 0, alerts: { ntfy: `${url}/topic` } });
    times(19, (n) => saveSentAlert(openHome(sandbox.env), { id: `earlier${n}`, at: Date.now(), delivery: "sent" }));
    await (
      await session.loop()
    ).reply;
    assert.match((await until("the last message", () => received[0])).message, /may be left out/);
    await (
      await new HookedSession(sandbox, "one-more").loop()
    ).reply;
    const { id } = sandbox.status().stops[1];
    await until("the courier", () => sandbox.read(`.agent-brake/state/alerts/${id}.json`).includes("left-out"));
    assert.equal(received.length, 1);
  });

  it("are in the language in which they were set up, whatever the agent's locale", async () => {
    configure(sandbox, { holdMinutes: 0, budget: { turn: { calls: 1 } } });
    await sandbox.callAsync(["alerts", "setup", "--webhook", url, "--yes"], { env: { LANG: "zh_TW.UTF-8" } });
    await sandbox.callAsync(["alerts", "test"]);
    assert.match((await session.pass()).stopReason, /the turn's budget is used up/);
    const { text: said, action, error } = await until("the message", () => received[2]);
    assert.match(received[1].text, /測試通知/);
    assert.match(said, /^project 中的 Claude Code 已被攔停：回合預算已用完（1 \/ 1 次呼叫）。/);
    assert.deepEqual([action, error], ["turn's budget", "1 of 1 call"]);
  });

  it("follow the agent's locale if no language is set", async () => {
    configure(sandbox, { holdMinutes: 0, budget: { turn: { calls: 1 } }, alerts: { ntfy: `${url}/topic` } });
    sandbox.env.LANG = "zh_CN.UTF-8";
    await session.pass();
    const { message, actions } = await until("the message", () => received[0]);
    assert.match(message, /^project 中的 Claude Code 已被拦停：回合预算已用完[^\n]*$/);
    assert.deepEqual(
      actions.map(({ label }) => label),
      ["继续", "停止智能体"],
    );
  });
});
