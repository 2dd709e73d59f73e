import assert from "node:assert/strict";
import { chatOutcome, cliCommandOutcome, cliErrorOutcome } from "../../src/agents/copilot/results";
import * as gemini from "../../src/agents/gemini/calls";
import * as hermes from "../../src/agents/hermes/calls";
import * as opencode from "../../src/agents/opencode/calls";
import { stepOf } from "../../src/brake/classify/step";

describe("a command without a result", () => {
  const shell = { tool: "shell", name: "shell", input: "make", at: 0 };
  const inOpenCode = (state) => opencode.callOf({ tool: "bash", state: { input: { command: "make" }, ...state } });

  const unfinished = {
    "started in Copilot CLI's background": cliCommandOutcome("<command started in background with shellId: 1>"),
    "still running in Copilot CLI": cliCommandOutcome("50%\n<command with shellId: 1 is still running after 30 s>"),
    "still running in the chat": chatOutcome(shell, "Command is running in terminal with ID=7"),
    "cancelled in Gemini CLI": gemini.outcomeOf("shell", "Command was cancelled by user before it could complete."),
    "interrupted in Hermes": hermes.outcomeOf("shell", '{"output":"compiling","status":"interrupted"}'),
    "aborted in OpenCode": inOpenCode({ status: "completed", output: "<shell_metadata>User aborted the command" }),
    "still running in OpenCode": inOpenCode({ status: "running" }),
  };
  for (const [how, result] of Object.entries(unfinished)) {
    it(`is neither failure nor refusal when ${how}`, () => {
      const { failure, refusal, checks } = stepOf({ ...shell, ...result });
      assert.deepEqual([failure, refusal, checks], [undefined, undefined, { outcome: "unfinished" }]);
    });
  }

  const refused = {
    "Copilot CLI": ["Denied by preToolUse hook", cliErrorOutcome],
    "the chat": ["Tool execution denied", (text) => chatOutcome(shell, text)],
    "Gemini CLI": ["Tool execution denied by policy.", (text) => gemini.outcomeOf("shell", "", text)],
    Hermes: ["Not allowed", (error) => hermes.outcomeOf("shell", JSON.stringify({ error }), "blocked")],
    OpenCode: ["The user has specified a rule against this.", (error) => inOpenCode({ status: "error", error })],
  };
  for (const [agent, [output, read]] of Object.entries(refused)) {
    it(`is a refusal and no failure when ${agent} denies it`, () => {
      const { failure, refusal } = stepOf({ ...shell, output, ...read(output) });
      assert.deepEqual([failure, refusal], [undefined, output]);
    });
  }
});
