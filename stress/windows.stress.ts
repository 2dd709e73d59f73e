import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { attend, HookedSession, times } from "../test/support/scenario";
import { until } from "../test/support/wait";
import { hasWine, PATH_WITHOUT_NODE, WINDOWS, Wine } from "../test/support/wine";

const NO_NODE = { env: { Path: PATH_WITHOUT_NODE } };

(hasWine ? describe : describe.skip)("the command under Wine, with a space and Chinese in the profile's path", () => {
  let wine, user;
  before(() => (wine = new Wine()));
  after(() => wine.dispose());
  beforeEach(() => (user = wine.newUser()));
  afterEach(() => user.dispose());

  const launcher = () => `${user.home}\\.agent-brake\\bin\\brake.cmd`;
  const hookInput = (event, fields?) => new HookedSession(user).payload(event, fields);
  const hook = (event, fields?, options?) =>
    user.cmd(`"${launcher()}" hook claude`, { input: hookInput(event, fields), ...options });
  const failure = () => HookedSession.step("make", "Exit code 2\nerror: 没有规则");
  const keepOpen = async (file, milliseconds) => {
    const holder = user.start(WINDOWS.node, [
      `${WINDOWS.fixtures}\\keep-open.cjs`,
      `${user.home}\\${file}`,
      milliseconds,
    ]);
    await until("the file to be open", () => holder.stdout);
  };

  it("connects the agents, proves their hooks through PowerShell, and leaves nothing behind", async () => {
    for (const agent of ["hermes", "claude", "codex", "gemini"]) await user.brake("connect", agent);
    user.env.Path += ";C:\\claude";
    // In lower case, as VS Code gives a drive's letter, and as Gemini CLI stores a folder.
    const trusted = user.project.toLowerCase();
    user.write(".claude.json", JSON.stringify({ projects: { [trusted]: { hasTrustDialogAccepted: true } } }));
    user.write(".gemini/trustedFolders.json", JSON.stringify({ [trusted]: "TRUST_FOLDER" }));
    const { stdout } = await user.brake("doctor");
    assert.equal(stdout.match(/Its hook passed our test/g).length, 4, stdout);
    assert.match(stdout, /^Claude Code: .* Its version is \d/m);
    assert.doesNotMatch(stdout, /told to trust/);
    assert.equal((await user.brake("disconnect", "--all")).status, 0);
    assert.ok(![".claude", ".codex"].some((folder) => existsSync(user.path(folder))));
  });

  it("sees that a policy in the registry has switched off Claude Code's hooks", async () => {
    const key = "HKCU\\SOFTWARE\\Policies\\ClaudeCode";
    const reg = (...args) => user.start("C:\\windows\\system32\\reg.exe", [...args, "/f"]).done;
    await reg("add", key, "/v", "Settings", "/d", '{"disableAllHooks": true}');
    const { stdout, stderr } = await user.brake("connect", "claude");
    await reg("delete", key);
    assert.ok((stdout + stderr).includes(`"disableAllHooks" in ${key}`), stdout + stderr);
  });

  it("prints commands that run as printed, with or without Node, and in which & is text", async () => {
    await user.brake("connect", "claude");
    const onPath = { env: { Path: `${user.env.Path};${user.home}\\.agent-brake\\bin` } };
    const forms = [];
    for (const [name, options] of Object.entries({ node: {}, none: NO_NODE, onpath: onPath })) {
      const { stdout } = await user.start(WINDOWS.node, [WINDOWS.brake, "record", name, "--kind", "auth"], options)
        .done;
      const [, brake, answer] = /run: (.*) (answer \w+) TEXT/.exec(stdout);
      forms.push(brake.split(" ")[0]);
      await user.powerShell(`${brake} ${answer} 'a&b|中'`, options);
      assert.match((await user.cmd(`${brake} check ${name}`, options)).stdout, /answered: a&b\|中\r?$/m);
    }
    assert.deepEqual(forms, ["node", "powershell", "brake"]);
  });

  it("finds a runtime under the profile with no Node on Path, and logs a fault when that is gone", async () => {
    mkdirSync(user.path("AppData/Local/Programs"));
    copyFileSync(wine.path(WINDOWS.node), user.path("AppData/Local/Programs/Code.exe"));
    await user.start(`${user.env.LOCALAPPDATA}\\Programs\\Code.exe`, [WINDOWS.brake, "connect", "claude"]).done;
    assert.match((await hook("SessionStart", {}, NO_NODE)).stdout, /BRAKE SYSTEM IS ACTIVE/);

    await wine.sandbox.remove(user.path("AppData/Local/Programs"));
    assert.match((await hook("SessionStart")).stdout, /BRAKE SYSTEM IS ACTIVE/);
    assert.deepEqual(await hook("SessionStart", {}, NO_NODE), { status: 0, stdout: "", stderr: "" });
    assert.match((await user.status()).fault, /no Node\.js on PATH/);
  });

  it("changes settings that another program keeps open", async () => {
    const mine = '{ "model": "opus" }\n';
    user.write(".claude/settings.json", mine);
    await keepOpen(".claude\\settings.json", 600_000);
    assert.equal((await user.brake("connect", "claude")).status, 0);
    assert.match(user.read(".claude/settings.json"), /hook claude/);
    assert.equal((await user.brake("disconnect", "claude")).status, 0);
    assert.equal(user.read(".claude/settings.json"), mine);
    assert.deepEqual(readdirSync(user.path(".claude")), ["settings.json"]);
  });

  it("shortens a long log, and counts parallel records", async () => {
    const log = ".agent-brake/state/named.jsonl";
    user.write(log, `${JSON.stringify({ v: 1, at: 1, type: "record", action: "x".repeat(1000) })}\n`.repeat(7000));
    await user.brake("record", "first");
    assert.ok(statSync(user.path(log)).size < 2e6);
    await Promise.all(times(12, () => user.brake("record", "deploy")));
    const { actions, fault } = await user.status();
    assert.deepEqual([actions.find(({ name }) => name === "deploy").count, fault], [12, null]);
  });

  it("keeps the answer for the next hook when a held agent is killed, though cmd.exe lives on", async () => {
    await user.brake("connect", "claude");
    const watch = await attend(user);
    for (let i = 0; i < 2; i++) await hook("PostToolBatch", failure());
    const line = ["-NoProfile", "-Command", `& '${launcher()}' hook claude; exit 0`];
    const agent = user.start(WINDOWS.powerShell, line, { input: hookInput("PostToolBatch", failure()) });
    const { id } = await watch.nextStop();
    agent.kill();
    await agent.done;
    await user.brake("answer", id, "改用 ninja");
    const { stdout } = await hook("UserPromptSubmit", { prompt: "Go on." });
    assert.match(stdout, /^[ -~]+\n$/);
    assert.match(JSON.parse(stdout).hookSpecificOutput.additionalContext, /改用 ninja/);
  });

  it("lets a held Hermes be interrupted, and brings it an answer that is given afterwards", async () => {
    await user.brake("connect", "hermes");
    const watch = await attend(user);
    const ids = { session_id: "s1", turn_id: "t1" };
    const result = JSON.stringify({ output: "error: no rule", exit_code: 2 });
    const failed = (i) => [
      "post_tool_call",
      { ...ids, tool_name: "terminal", args: { command: "make" }, result, tool_call_id: i, api_request_id: `r${i}` },
    ];
    const messages = [{ role: "user", content: "Hi" }];
    const request = ["llm_execution", { ...ids, api_mode: "chat_completions", request: { messages } }];
    const prompt = ["pre_llm_call", { ...ids, user_message: "Go.", platform: "cli" }];
    const nextTurn = [prompt, request].map(([name, fields]) => [name, { ...fields, turn_id: "t2" }]);
    const input = JSON.stringify([prompt, ...times(3, failed), request, ["idle", {}], ...nextTurn]);
    const args = [`${WINDOWS.fixtures}\\hermes_host.py`, `${user.env.LOCALAPPDATA}\\hermes\\plugins\\agent-brake`];
    const hermes = user.start(WINDOWS.python, args, { input });

    const { id } = await watch.nextStop();
    await until("the hold", () => existsSync(user.path("project/activity")));
    user.write("project/interrupt", "");
    await until("the hold to end", () => existsSync(user.path("project/idle")));
    assert.equal((await user.brake("answer", id, "Use ninja.")).status, 0);
    rmSync(user.path("project/idle"));
    const { stdout, stderr } = await hermes.done;
    assert.match(stdout, /Interrupted\..*Use ninja\./, stderr);
  });

  it("runs the demo as the editor starts it", async () => {
    await user.brake("connect", "claude");
    const args = ["/d", "/s", "/c", `""${launcher()}" demo --wait"`];
    const demo = user.start(WINDOWS.cmd, args, { windowsVerbatimArguments: true });
    const id = await until("the demo's stop", () => /STOP (\w+)/.exec(demo.stdout)?.[1]);
    await user.brake("answer", id, "Use padStart.");
    await until("the demo's end", () => /Use padStart\.[^]*007/.test(demo.stdout));
  });
});
