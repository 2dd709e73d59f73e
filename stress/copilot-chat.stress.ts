// VS Code's real chat agent against a scripted model. One quick run of it is in test/agents/copilot/chat.e2e.ts.
import assert from "node:assert/strict";
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CopilotChat, hasChat } from "../test/support/copilot-chat";
import { SUBAGENT_MARK } from "../test/support/model";
import { Sandbox } from "../test/support/sandbox";
import { times } from "../test/support/scenario";
import { until } from "../test/support/wait";

(hasChat ? describe : describe.skip)("VS Code's chat agent under the brake", () => {
  let sandbox, chat, model, window;
  const BUILD = "sh build.sh";
  const runs = () => sandbox.read("runs").length;
  const configure = (settings) => sandbox.write(".agent-brake/config.json", JSON.stringify(settings));
  const showsStop = async () => /STOP/i.test(await window.statusItem.innerText());
  const openStop = () => chat.allowUntil("a stop", async () => (await showsStop()) && sandbox.status().stops[0]);
  const sessionFiles = () => readdirSync(sandbox.path(".agent-brake/state/sessions"));

  before(async () => {
    sandbox = new Sandbox();
    // VS Code can lose the output of a command that ends at once.
    const script = 'printf x >> ~/runs; sleep 0.5; echo "error: cannot find module left-pad"; sleep 0.2; exit 3';
    sandbox.write(join(sandbox.project, "build.sh"), script);
    sandbox.brake("connect", "claude");
    chat = new CopilotChat(sandbox);
    ({ model, window } = await chat.start({ settings: { "chat.useClaudeHooks": true } }));
  });
  beforeEach(async () => {
    sandbox.write("runs", "");
    configure({});
    await chat.newChat();
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
    sandbox.brake("reset", "--all");
    await chat.command("Notifications: Clear All Notifications");
  });
  after(async () => {
    await chat?.stop();
    sandbox.dispose();
  });

  it("unconnected: gets nothing of Claude Code's, is seen in its terminal until it moves on, and is offered the hooks", async () => {
    await chat.send(times(3, BUILD));
    assert.equal((await openStop()).agent, "copilot");
    await chat.finish();
    assert.doesNotMatch(model.requests.at(-1).text, /BRAKE SYSTEM|claude-rules\.md/);
    assert.deepEqual(
      sessionFiles().filter((name) => name.startsWith("claude.")),
      [],
    );
    await until("the stop to close", async () => !(await showsStop()), 200_000);
    await chat.command("Notifications: Show Notifications");
    await window.press("Copilot is running without the brake", "Connect");
    await until("the hooks", () => existsSync(sandbox.path(".copilot/hooks/agent-brake.json")));
  });

  describe("connected", () => {
    before(() => sandbox.brake("connect", "copilot"));

    it("leaves a healthy session alone, and counts each command once", async () => {
      const commands = ["echo one", "grep nothing build.sh", `cd ${sandbox.project} && ${BUILD}`, "echo 'error: none'"];
      await chat.send([...commands]);
      await chat.finish();
      assert.deepEqual(model.occurrences("BRAKE SYSTEM IS ACTIVE"), times(5, 1));
      assert.deepEqual(model.occurrences("[Agent Brake"), times(5, 0));
      assert.deepEqual(
        sandbox.status().actions.map(({ name, count }) => [name, count]),
        [[commands[2], 1]],
      );
    });

    it("stops reworded commands by the sixth, and Stop Agent cancels that chat and no other", async () => {
      await chat.send(times(30, (i) => `${["sh", "bash", "env CI=1 sh"][i % 3]} build.sh target${"abcdefghi"[i % 9]}`));
      assert.equal((await openStop()).reason, "exhausted");
      await until("the next call to be held", () => model.requests.length > runs());
      const looping = model.main;
      await chat.newChat();
      await chat.send(["touch ~/began; while [ ! -e ~/go ]; do sleep 0.2; done; touch ~/ended"], "Another task.");
      await chat.allowUntil("the other chat's command", () => existsSync(sandbox.path("began")));
      model.main = looping;
      await window.press("is stopped", "Stop Agent");
      await until("the stopped chat to be shown", () => chat.view.getByText("targetf").first().isVisible());
      await until("the chat to rest", async () => !(await chat.isBusy()));
      await window.screenshot("copilot-chat-stopped");
      assert.ok(runs() <= 6 && looping.length > 15, `it ran ${runs()} times, with ${looping.length} calls to go`);
      model.main = [];
      sandbox.write("go", "");
      await until("the other chat's command to end", () => existsSync(sandbox.path("ended")));
      await until("the other chat to go on", () => model.requests.at(-1).text.includes("Another task."));
    });

    it("cancels the turn when a hold runs out, and sends a late answer into that chat", async () => {
      configure({ holdMinutes: 0 });
      await chat.send(times(30, BUILD), "The first task.");
      const { id } = await openStop();
      await chat.finish();
      assert.ok(
        runs() === 3 && model.main.length > 15,
        `it ran ${runs()} times, with ${model.main.length} calls to go`,
      );
      await chat.newChat();
      model.main = [];
      sandbox.brake("answer", id, "Leave the build alone.");
      const { text } = await until("the answer", () => model.requests.find((one) => one.text.includes("alone.")));
      assert.match(text, /The first task\..*BRAKE SYSTEM IS ACTIVE.*You were stopped.*Leave the build alone\./);
      await chat.finish();
    });

    it("stops a tool that keeps throwing, and a replacement that keeps finding nothing", async () => {
      const filePath = join(sandbox.project, "build.sh");
      const read = { tool: "read_file", input: { filePath: `${filePath}.absent`, startLine: 1, endLine: 2 } };
      const replace = { tool: "replace_string_in_file", input: { filePath, oldString: "absent", newString: "there" } };
      for (const call of [read, replace]) {
        await chat.send(times(6, call));
        const { id, action } = await openStop();
        assert.match(action, new RegExp(`^${call.tool}`));
        model.main = [];
        sandbox.brake("answer", id, "Leave it.");
        await chat.finish();
      }
    });

    it("holds a subagent, whose task is not taken for the user's word", async () => {
      model.subagent = times(4, BUILD);
      await chat.send([{ tool: "runSubagent", input: { description: "Build", prompt: `${SUBAGENT_MARK} build it` } }]);
      const { id } = await openStop();
      assert.doesNotMatch(sandbox.brake("status").stdout, /build it/);
      await until("the next call to be held", () => model.subagent.length === 0);
      sandbox.brake("answer", id, "Skip the build.");
      await chat.finish();
      assert.equal(runs(), 3);
      assert.deepEqual(
        model.requests.filter(({ text }) => text.includes("Skip the build.")).map(({ lane }) => lane),
        ["subagent"],
      );
    });

    it("sends a bad memory back", async () => {
      const file_text = "The browser tool does not work.";
      await chat.send([{ tool: "memory", input: { command: "create", path: "/memories/tools.md", file_text } }]);
      await chat.finish();
      assert.match(model.requests.at(-1).text, /This call was not made/);
      assert.deepEqual(sandbox.status().actions, []);
    });

    it("is stopped by a budget of tokens", async () => {
      configure({ budget: { turn: { tokens: 2500 } } });
      await chat.send(times(40, (i) => `touch made-${i}`));
      const { id, reason } = await openStop();
      assert.equal(reason, "budget");
      model.main = [];
      configure({});
      sandbox.brake("answer", id, "Enough.");
      await chat.finish();
    });

    it("has its loop found again in the chat that VS Code saves", async () => {
      const user = join(sandbox.dir, "user/User/workspaceStorage");
      const isChat = (name) => /chatSessions.*\.jsonl$/.test(name);
      await chat.send(times(3, `${BUILD} audited`));
      await chat.finish();
      await until("the chat to be saved", () => {
        const chats = readdirSync(user, { recursive: true }).filter(isChat);
        const latest = chats.map((name) => join(user, name)).find((file) => sandbox.read(file).includes("audited"));
        return JSON.parse(sandbox.brake("replay", "--json", latest).stdout).stops.length === 1;
      });
    });

    it("runs every command with the launcher, Node.js or the whole of ~/.agent-brake gone", async () => {
      const launcher = sandbox.path(".agent-brake/bin/brake");
      const losses = [
        () => sandbox.write(launcher, sandbox.read(launcher).replace(/\/node\b/g, "/node-that-is-gone")),
        () => rmSync(launcher),
        () => renameSync(sandbox.path(".agent-brake"), sandbox.path("gone")),
      ];
      for (const [i, lose] of losses.entries()) {
        lose();
        await chat.send([`${BUILD} ${i}`]);
        await chat.finish();
        assert.equal(runs(), i + 1);
        assert.doesNotMatch(model.requests.at(-1).text, /BRAKE SYSTEM|denied/);
      }
    });
  });
});
