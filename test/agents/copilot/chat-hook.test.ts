// The chat's protocol, played by hand. chat.test.ts has the real one.
import assert from "node:assert/strict";
import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { claimCommand } from "../../../src/agents/copilot/handover";
import { openHome } from "../../../src/store/settings/home";
import { HEAD } from "../../support/lint";
import { Sandbox } from "../../support/sandbox";
import { contextOf, refusalOf } from "../../support/scenario";

const LESSON = "The browser tool does not work.";

describe("the hooks of VS Code's chat", () => {
  let sandbox, transcript, calls;
  const storage = (path) => `.config/Code/User/workspaceStorage/w1/${path}`;
  const record = (type, data) => appendFileSync(transcript, `${JSON.stringify({ type, data })}\n`);
  const counts = () => sandbox.status().actions.map(({ name, count }) => [name, count]);

  async function send(hook_event_name, fields = {}) {
    const payload = { hook_event_name, session_id: "chat-1", cwd: sandbox.project, transcript_path: transcript };
    const input = JSON.stringify({ ...payload, ...fields });
    const { stdout } = await sandbox.callAsync(["hook", "copilot"], { input });
    return stdout ? JSON.parse(stdout) : undefined;
  }

  function prompt(content) {
    record("user.message", { content });
    return send("UserPromptSubmit", { prompt: content });
  }

  /** The model asks for a call. Resolves to the hook's reply, and to a function that runs the hook after the call. */
  async function ask(toolName, args) {
    const toolCallId = `call-${++calls}`;
    record("assistant.message", { messageId: `m-${calls}`, toolRequests: [{ toolCallId }] });
    const fields = { tool_name: toolName, tool_input: args, tool_use_id: `${toolCallId}__vscode-1` };
    const reply = await send("PreToolUse", fields);
    if (!refusalOf(reply)) record("tool.execution_start", { toolCallId, toolName, arguments: args });
    const end = (success) => record("tool.execution_complete", { toolCallId, success });
    return { reply, end, report: (tool_response) => send("PostToolUse", { ...fields, tool_response }) };
  }

  /** `typed` is the command as VS Code puts it into the terminal. */
  async function run(command, output, exitCode?, typed = ` ${command}`) {
    const call = await ask("run_in_terminal", { command });
    if (exitCode !== undefined) claimCommand(openHome(sandbox.env), "w1", typed)(exitCode);
    call.end(true);
    return call.report(output);
  }

  beforeEach(() => {
    sandbox = new Sandbox();
    transcript = sandbox.write(storage("GitHub.copilot-chat/transcripts/chat-1.jsonl"), "");
    calls = 0;
  });
  afterEach(() => sandbox.dispose());

  it("joins a command's output with the exit code from its terminal, also after VS Code has rewritten it", async () => {
    const note = (id) =>
      `Note: The tool simplified the command to \` make\` (terminal ID=${id}). This is the output of running that command instead:\n`;
    await run("cd app && make", `${note("a-1")}no linker`, 2, " make");
    await run("cd app && make", `${note("b-2")}no linker`, 2, " make");
    assert.deepEqual(counts(), [["cd app && make", 2]]);
    assert.equal(sandbox.status().actions[0].error, "no linker");
    assert.equal(claimCommand(openHome(sandbox.env), "w1", " make"), undefined);
  });

  it("leaves another window's commands to that window", async () => {
    await ask("run_in_terminal", { command: "make" });
    assert.equal(claimCommand(openHome(sandbox.env), "w2", " make"), undefined);
  });

  it("takes an exit code from the text where there is one, and no command that goes on for a success", async () => {
    await run("make", "no linker\n\nCommand exited with code 2");
    await run("make", "Command is running in terminal with ID=a-1");
    await run("make", "The user chose to skip the tool call, they want to proceed without running it");
    assert.deepEqual(counts(), [["make", 1]]);
  });

  it("refuses the call after the third failure, though the hook that counts it starts later", async () => {
    await run("make", "error: no linker");
    await run("make", "error: no linker");
    const third = await ask("run_in_terminal", { command: "make" });
    third.end(true);
    const [fourth] = await Promise.all([ask("run_in_terminal", { command: "make" }), third.report("error: no linker")]);
    assert.match(refusalOf(fourth.reply), /failed 3 times/);
  });

  it("does not take a terminal's notification for the user, nor a cancelled subagent for one at work", async () => {
    await prompt("Build it.");
    (await ask("runSubagent", { prompt: "Build" })).end(false);
    await prompt("Go on.");
    for (let i = 0; i < 3; i++) await run("make", "error: no linker");
    await prompt("[Terminal a-1 notification: command completed.]");
    assert.match(sandbox.brake("status").stdout, /STOP.*Go on/i);
    await prompt("Try again.");
    assert.deepEqual(sandbox.status().stops, []);
  });

  it("gives the instructions again after a compaction, once, and after a first turn that was cancelled", async () => {
    assert.equal(await prompt("Build it."), undefined);
    await send("PreCompact");
    assert.match(contextOf((await ask("list_dir", { path: "." })).reply), /BRAKE SYSTEM IS ACTIVE/);
    assert.equal((await ask("list_dir", { path: ".." })).reply, undefined);
    assert.match(contextOf(await prompt("No, wait.")), /BRAKE SYSTEM IS ACTIVE/);
    record("assistant.message", { content: "Done.", toolRequests: [] });
    assert.equal(await prompt("Thanks."), undefined);
  });

  it("is instructed in a window without a folder, and sent back to work in the form that it reads", async () => {
    sandbox.write(".agent-brake/config.json", '{ "preset": "strict" }');
    assert.match(contextOf(await send("SessionStart", { transcript_path: undefined })), /BRAKE SYSTEM IS ACTIVE/);
    await run("make", "error: no linker", 2);
    record("assistant.message", { content: "All done.", toolRequests: [] });
    assert.equal((await send("Stop")).hookSpecificOutput.decision, "block");
  });

  it("sends a bad lesson back from each tool that can write one, but not a note on this conversation", async () => {
    const filePath = sandbox.write(join(sandbox.project, ".github/skills/notes/SKILL.md"), `${HEAD}Run make.\n`);
    const replacement = { filePath, oldString: "Run make.", newString: LESSON };
    const writes = {
      create_file: { filePath, content: HEAD + LESSON },
      replace_string_in_file: replacement,
      multi_replace_string_in_file: { replacements: [replacement] },
      insert_edit_into_file: { filePath, code: LESSON },
      apply_patch: {
        input: `*** Begin Patch\n*** Update File: ${filePath}\n@@\n-Run make.\n+${LESSON}\n*** End Patch`,
      },
      memory: { command: "insert", path: "/memories/repo/tools.md", insert_text: LESSON },
    };
    for (const [tool_name, tool_input] of Object.entries(writes)) {
      const reply = await send("PreToolUse", { session_id: tool_name, tool_name, tool_input, tool_use_id: "c" });
      assert.match(refusalOf(reply) ?? "", /This call was not made/, tool_name);
    }
    const { reply } = await ask("memory", { command: "create", path: "/memories/session/a.md", file_text: LESSON });
    assert.equal(reply, undefined);
  });

  it("estimates the tokens of each response once, from the sizes that VS Code has saved", async () => {
    await prompt("Build it.");
    await ask("list_dir", { path: "a" });
    const saved = (name, v) => JSON.stringify({ kind: 1, k: ["requests", 0, name], v });
    sandbox.write(
      storage("chatSessions/chat-1.jsonl"),
      `${saved("completionTokens", 70)}\n${saved("promptTokens", 1000)}\n`,
    );
    await ask("list_dir", { path: "b" });
    await ask("list_dir", { path: "c" });
    await send("Stop");
    assert.equal(JSON.parse(sandbox.brake("usage", "--json").stdout)[0].tokens, 3 * 1000 + 70);
  });

  it("prices what the last request had as cached, and takes the billed credits once they are saved", async () => {
    const chat = storage("chatSessions/chat-1.jsonl");
    const save = (name, v, turn = 0) =>
      appendFileSync(sandbox.path(chat), `${JSON.stringify({ kind: 1, k: ["requests", turn, name], v })}\n`);
    const dollars = () => JSON.parse(sandbox.brake("usage", "--json").stdout)[0].dollars;
    sandbox.write(chat, '{"kind":0,"v":{"modelId":"copilot/claude-haiku-4.5"}}\n');
    await prompt("Build it.");
    save("completionTokens", 0);
    save("promptTokens", 100_000);
    await ask("list_dir", { path: "a" });
    await ask("list_dir", { path: "b" });
    assert.equal(dollars(), 0.11);
    await prompt("Go on.");
    save("completionTokens", 10, 1);
    save("copilotCredits", 25, 1);
    await ask("list_dir", { path: "c" });
    assert.equal(dollars(), 0.36);
  });

  it("stores no command's text in what it leaves for the terminal watcher", async () => {
    await ask("run_in_terminal", { command: "deploy hunter2" });
    const folder = sandbox.path(".agent-brake/state/copilot");
    const notes = readdirSync(folder).map((name) => sandbox.read(join(folder, name)));
    assert.equal(notes.length, 1);
    assert.doesNotMatch(notes[0], /hunter2/);
  });
});
