import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { assertBilled, shown } from "../support/billing";
import { approveHooks, codex, hasCodex, startAppServer } from "../support/codex";
import { gemini, hasGemini, setUpGemini } from "../support/gemini";
import { AgentRun, interruptsItsSubagent, answersItsSubagent, TOKENS } from "../support/hooked-agent";
import { script } from "../support/responses";
import { ROOT } from "../support/sandbox";
import { attend, times } from "../support/scenario";
import { until } from "../support/wait";

(hasCodex && hasGemini ? describe : describe.skip)("real agents with hooks", () => {
  let run;

  function followsTheStory() {
    it("is instructed, hinted, held and answered, runs nothing once nobody attends, and goes on when the user speaks", async () => {
      const { sandbox, build } = run;
      sandbox.write(".agent-brake/self-regulation.md", "Always wear a helmet.");
      const watch = await attend(sandbox);
      // Gemini CLI itself ends a turn at the fifth identical call in a row.
      const running = await run.start([...times(3, build.command), "echo mirror", ...times(4, build.command)]);
      const { id } = await watch.nextStop();
      assert.deepEqual([build.runs(), run.model.requests.length], [3, 3]);
      assert.equal(sandbox.status().stops[0].tokens, 3 * TOKENS);
      sandbox.write(".agent-brake/config.json", '{ "holdMinutes": 0 }');
      sandbox.brake("answer", id, "Try the mirror.");
      await running.done;

      assert.equal(build.runs(), 6);
      assert.deepEqual(run.model.occurrences("Always wear a helmet.").slice(0, 6), times(6, 1));
      assert.deepEqual(run.model.occurrences("[Agent Brake L1]").slice(0, 3), [0, 0, 1]);
      assert.deepEqual(run.model.occurrences("Try the mirror.").slice(0, 6), [0, 0, 0, 1, 1, 1]);

      run.model.main = [build.command];
      await run.resume("Try once more.");
      assert.equal(build.runs(), 7);
      assertBilled(run);
    });

    answersItsSubagent(() => run);
  }

  describe("Codex", () => {
    beforeEach(async () => (run = await new AgentRun(codex).connect()));
    afterEach(() => run.dispose());
    const patch = "*** Begin Patch\n*** Update File: build.sh\n@@\n-absent\n+present\n*** End Patch";

    it("hints at a goal that restarts idle turns, and holds it although nobody attends", async () => {
      const { sandbox } = run;
      sandbox.write(".agent-brake/config.json", '{ "idleTurnsLimit": 4 }');
      const model = (run.model = await codex.model(times(60, { say: "Still waiting." })));
      const server = await startAppServer(sandbox, model);
      const { thread } = await server.ask("thread/start", { cwd: sandbox.project });
      await server.ask("thread/goal/set", { threadId: thread.id, objective: "Publish the export when it arrives" });
      await until("two turns after the stop", () => model.requests.length >= 8);
      // A hook that holds an agent touches this file every second.
      const [since, marker] = [Date.now(), sandbox.path(`.agent-brake/state/waiting/codex.${thread.id}`)];
      await until("the goal to be held", () => statSync(marker).mtimeMs > since + 1000);
      assert.equal(model.requests.length, 8);
      assert.equal(model.occurrences("turns brought nothing new")[3], 1);

      sandbox.brake("answer", sandbox.status().stops[0].id, "Take it from the archive.");
      await until("the goal to go on", () => model.requests.length > 8);
      assert.equal(model.occurrences("Take it from the archive.")[8], 1);
    });

    followsTheStory();

    it("is stopped outside code mode too, for a failure that prints nothing, and is interrupted when it goes on calling", async () => {
      await run.play(times(12, "sh build.sh 2>/dev/null"), [], "--model", "gpt-5.5");
      assert.equal(run.build.runs(), 3);
      assert.match(run.model.requests[3].text, /Make no more tool calls/);
      assert.equal(run.model.requests.length, 5);
      run.assertStops(["limit"]);
    });

    it("is stopped for a patch that keeps failing, for which it runs no hook afterwards", async () => {
      await run.play([...times(4, script(`await tools.apply_patch(${JSON.stringify(patch)})`)), run.build.command]);
      assert.equal(run.build.runs(), 0);
      assert.deepEqual(run.model.occurrences("[Agent Brake L1]").slice(0, 4), [0, 0, 0, 1]);
      run.assertStops(["limit"]);
    });

    it("is stopped for an MCP tool that keeps failing, which has no hook afterwards either", async () => {
      const server = JSON.stringify([join(ROOT, "test/fixtures/mcp-server.cjs")]);
      const setting = `mcp_servers.db={ command="node", args=${server}, required=true }`;
      await run.play(
        [...times(4, script("text(await tools.mcp__db__query({}))")), run.build.command],
        [],
        "-c",
        setting,
      );
      assert.equal(run.build.runs(), 0);
      run.assertStops(["limit"]);
    });

    it("gets the answer at its turn's end when the model did not wait for a held script", async () => {
      const hasty = script(`// @exec: {"yield_time_ms": 3000}\ntext(await tools.exec_command({ cmd: "sh build.sh" }))`);
      const watch = await attend(run.sandbox);
      const running = await run.start([run.build.command, run.build.command, hasty]);
      const { id } = await watch.nextStop();
      await until("the model to be asked again", () => run.model.requests.length === 4);
      run.sandbox.brake("answer", id, "Use padStart instead.");
      await running.done;
      assert.deepEqual(run.model.occurrences("Use padStart instead."), [0, 0, 0, 0, 1]);
    });

    it("runs no hook until the user approves it, as the doctor says, and is left as it was by disconnect", async () => {
      const { sandbox } = run;
      sandbox.brake("disconnect", "codex");
      const own = "# Mine\nhide_agent_reasoning = true\n";
      sandbox.write(".codex/config.toml", own);
      assert.match(sandbox.brake("connect", "codex").stdout, /until you approve it.*trust them/);
      await run.play([]);
      assert.deepEqual(run.model.occurrences("BRAKE SYSTEM"), [0]);
      assert.match(sandbox.brake("doctor").stdout, /Not approved yet: SessionStart, /);

      await approveHooks(sandbox);
      assert.match(sandbox.brake("doctor").stdout, /Codex: connected. Its hook passed our test[^]*No problems found/);
      sandbox.brake("disconnect", "codex");
      assert.equal(sandbox.read(".codex/config.toml"), own);
    });
  });

  describe("Gemini CLI", () => {
    beforeEach(async () => (run = await new AgentRun(gemini).connect()));
    afterEach(() => run.dispose());

    followsTheStory();

    interruptsItsSubagent(() => run);

    it("ends its turn for an edit that keeps failing", async () => {
      const file_path = join(run.sandbox.project, "build.sh");
      const edit = (i) => ({
        tool: "replace",
        input: { file_path, instruction: `Attempt ${i}`, old_string: "absent", new_string: "present" },
      });
      await run.play(times(6, edit));
      assert.equal(run.model.requests.length, 3);
      run.assertStops(["limit"]);
    });

    it("keeps the instructions and its streak while it compresses its history", async () => {
      await run.play(["seq 1 2000"]);
      setUpGemini(run.sandbox, { compressionThreshold: 0.0005 });
      run.sandbox.brake("connect", "gemini");
      run.model.main = times(5, run.build.command);
      await run.resume("Go on.");
      assert.deepEqual(run.model.occurrences("The summary."), [0, 0, 1, 1, 1]);
      assert.deepEqual(run.model.occurrences("BRAKE SYSTEM"), [1, 1, 1, 1, 1]);
      run.assertStops(["limit"]);
      // The scripted model bills every request alike, while we take a summary's to be 70% of the conversation.
      assert.equal(shown(run).tokens, run.model.requests.length * TOKENS + run.model.asides.length * 707);
    });

    it("keeps its tools when the launcher is gone", async () => {
      await run.sandbox.remove(".agent-brake");
      await run.play([run.build.command]);
      assert.equal(run.build.runs(), 1);
    });
  });
});
