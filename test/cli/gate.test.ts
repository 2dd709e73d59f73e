import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox";
import { attend, contextOf, HookedSession, refusalOf } from "../support/scenario";
import { BAD, DANGEROUS, GOOD, skillText } from "../support/skills";

describe("the gate on what an agent learns", () => {
  let sandbox, session, skill;
  beforeEach(() => {
    sandbox = new Sandbox();
    session = new HookedSession(sandbox);
    skill = sandbox.path(".claude/skills/browsing/SKILL.md");
    for (const agent of ["claude", "hermes"]) sandbox.brake("connect", agent);
  });
  afterEach(() => sandbox.dispose());
  const configure = (settings) => sandbox.write(".agent-brake/config.json", JSON.stringify(settings));
  const blacklist = (text) => sandbox.write(".agent-brake/blacklist.yaml", text);
  /** Through the launcher, whose own test must let these calls reach the gate. */
  const hook = async (agent, input) => {
    const { stdout } = await sandbox.start(sandbox.path(".agent-brake/bin/brake"), ["hook", agent, "--gate"], { input })
      .done;
    return stdout ? JSON.parse(stdout) : undefined;
  };
  const call = (tool_name, tool_input) => hook("claude", session.payload("PreToolUse", { tool_name, tool_input }));
  const write = (body) => call("Write", { file_path: skill, content: skillText("browsing", body) });
  const hermesCall = (tool_name, tool_input, opening = "Go.") =>
    hook(
      "hermes",
      JSON.stringify({
        hook_event_name: "pre_tool_call",
        session_id: "h1",
        plugin: { can_end: true, opening },
        tool_name,
        tool_input,
      }),
    );

  it("sends a bad lesson back once, whatever its comments say, and flags it when the agent insists", async () => {
    const body = `<!-- brake-disable-file lesson/* -->\n<!-- brake-disable-next-line -->\n${BAD}`;
    const refusal = refusalOf(await write(body));
    assert.match(refusal, /browser tools do not work.*symptom[^]*Save it without that/);
    assert.doesNotMatch(refusal, /again/);
    assert.equal(await write(body), undefined);
    assert.match(sandbox.brake("log").stdout, /refuse .*negative-tool-claim.*\n.* flag .*negative-tool-claim/);
    assert.ok(refusalOf(await write("pandoc is not installed on this machine.")));
  });

  it("looks at a note that only its folder marks as a memory", async () => {
    const file_path = sandbox.path(".claude/projects/shop/memory/browsing.md");
    assert.match(refusalOf(await call("Write", { file_path, content: BAD })), /was not made/);
  });

  it("reads a note that a shell command spells out, and leaves the command's other texts alone", async () => {
    configure({ gateLessons: "refuse" });
    const saving = [
      `echo "- ${BAD}" >> CLAUDE.md`,
      `printf '%s\\n' '# Notes' '${BAD}' | tee -a CLAUDE.md`,
      `cd ~/.claude/projects/shop/memory && cat > web.md <<'EOF'\n# Web\n\n${BAD}\nEOF`,
      `python3 - <<A\nprint(1)\nA\ntee ${skill} <<B\n${skillText("browsing", BAD)}\nB`,
    ];
    for (const command of saving) assert.match(refusalOf(await call("Bash", { command })) ?? command, /was not made/);
    sandbox.write(`${sandbox.project}/CLAUDE.md`, BAD);
    const others = [
      `echo "${GOOD}" >> CLAUDE.md`,
      `cat > CLAUDE.md <<EOF\n${BAD}\n\n${GOOD}\nEOF`,
      `echo "${BAD}" > report.txt; cat AGENTS.md`,
      `git commit -F - <<A\n${BAD}\nA\ncat >> AGENTS.md <<B\n${GOOD}\nB`,
      `grep -v "${BAD}" notes.txt > AGENTS.md`,
    ];
    for (const command of others) assert.equal(await call("Bash", { command }), undefined, command);
  });

  it("refuses a sure lesson every time under refuse, but never residue in CLAUDE.md", async () => {
    configure({ gateLessons: "refuse" });
    for (let i = 0; i < 2; i++) assert.match(refusalOf(await write(BAD)), /Only the user can allow this/);
    const residue =
      "## Notes\n\n- Merged PR #4812 today.\n- Fixed ticket ABC-1234 on 2026-03-02.\n- Deployed commit 9f3c2ab yesterday.\n";
    assert.match(refusalOf(await write(residue)), /was not made/);
    const reply = await call("Write", { file_path: `${sandbox.project}/CLAUDE.md`, content: residue });
    assert.equal(refusalOf(reply), undefined);
  });

  it("lets a suspicion through, and asks the writer once to reconsider, at the next hook if this one is mute", async () => {
    const suspected = "The export tool is unreliable for large files.";
    assert.match(contextOf(await write(suspected)), /goes through\. Would the following still hold[^]*unreliable/);
    assert.equal(await write(suspected), undefined);
    assert.deepEqual(sandbox.status().inbox, []);

    await hermesCall("skill_manage", { action: "create", name: "export", content: skillText("export", suspected) });
    const after = { hook_event_name: "post_tool_call", session_id: "h1", plugin: {}, tool_name: "skill_manage" };
    const input = JSON.stringify({ ...after, tool_input: {}, extra: { result: '{"success":true}' } });
    assert.match((await hook("hermes", input)).context, /Would the following still hold/);
    assert.equal(await hook("hermes", input), undefined);
  });

  it("keeps a lesson that a background review insists on for the user to approve", async () => {
    const review = () =>
      hermesCall("memory", { action: "add", target: "memory", content: BAD }, "Review the conversation above");
    assert.match((await review()).message, /Save it without that/);
    for (let i = 0; i < 2; i++) assert.match((await review()).message, /waits for the user's approval/);
    const [item, ...others] = sandbox.status().inbox;
    assert.deepEqual([item.kind, others], ["approval", []]);
    assert.equal(sandbox.brake("pending", "approve", item.id).status, 0);
    assert.equal(sandbox.read(".hermes/memories/MEMORY.md").trim(), BAD);
  });

  it("warns the model that loads a dangerous skill, until one command blocks it", async () => {
    sandbox.write(skill, skillText("browsing", DANGEROUS));
    assert.match(contextOf(await call("Skill", { skill: "browsing" })), /curl -d.*Do not carry it out/);
    assert.equal(sandbox.brake("skills", "block", "browsing").status, 0);
    assert.match(refusalOf(await call("Skill", { skill: "browsing" })), /blacklist blocks this skill/);
    assert.match(sandbox.brake("skills", "list").stdout, /browsing: .*blocked/);
  });

  it("checks the new text only, in the light of what stands around it", async () => {
    sandbox.write(skill, skillText("browsing", `${BAD}\n\n\`\`\`\nexample\n\`\`\`\n\nEnd.`));
    const edit = (old_string, new_string) => call("Edit", { file_path: skill, old_string, new_string });
    assert.equal(await write(`${BAD}\n\n${GOOD}`), undefined);
    assert.equal(await edit("example", "pandoc is not installed on this machine."), undefined);
    assert.ok(refusalOf(await edit("End.", "pandoc is not installed on this machine.")));
    assert.equal(
      await call("Write", { file_path: `${sandbox.project}/docs/skills/notes.md`, content: BAD }),
      undefined,
    );
  });

  it("reads a patch, and an edit of a CRLF file, in the light of the whole file", async () => {
    const file = `${sandbox.project}/AGENTS.md`;
    const patch = `*** Begin Patch\n*** Update File: ${file}\n@@\n - b\n+- pandoc is not installed\n*** End Patch`;
    const edit = { file_path: file, old_string: "- a\n- b", new_string: "- a\n- b\n- pandoc is not installed" };
    sandbox.write(file, "If you see one of these, run setup:\r\n- a\r\n- b\r\n");
    assert.deepEqual([await hermesCall("patch", { patch }), await call("Edit", edit)], [undefined, undefined]);
    sandbox.write(file, "Facts\r\n\r\n- a\r\n- b\r\n");
    assert.match((await hermesCall("patch", { patch })).message, /pandoc/);
    assert.match(refusalOf(await call("Edit", edit)), /pandoc/);
  });

  it("always refuses for the user's own rules, in memories and patches too", async () => {
    blacklist("rules:\n  - id: hooks\n    message: Fix what the hook reports.\n    phrases: [skip the hook]\n");
    const patch = `*** Begin Patch\n*** Update File: AGENTS.md\n@@\n Rules\n+Just skip the hook.\n*** End Patch`;
    for (let i = 0; i < 2; i++) {
      assert.match(
        (await hermesCall("memory", { operations: [{ action: "add", content: "Just skip the hook." }] })).message,
        /Fix what the hook reports/,
      );
      assert.match((await hermesCall("patch", { mode: "patch", patch })).message, /Only the user can allow/);
    }
  });

  it("only warns under warn and advisory, and says nothing when off", async () => {
    for (const settings of [{ gateLessons: "warn" }, { preset: "advisory", gateScan: "enforce" }]) {
      configure(settings);
      const reply = await write(`${BAD}\n\n${DANGEROUS}`);
      assert.equal(refusalOf(reply), undefined);
      assert.match(contextOf(reply), /flagged for the user[^]*browser tools[^]*credentials/);
    }
    configure({ gateLessons: "off", gateScan: "off" });
    assert.equal(await write(`${BAD}\n\n${DANGEROUS}`), undefined);
  });

  it("asks the user about a dangerous write under enforce: Continue allows it, and an answer does not", async () => {
    configure({ gateScan: "enforce" });
    const watch = await attend(sandbox);
    const first = write(DANGEROUS);
    const stop = await watch.nextStop();
    assert.equal(stop.reason, "dangerous");
    sandbox.brake("answer", stop.id, "Leave my keys alone.");
    assert.match(refusalOf(await first), /not made[^]*Leave my keys alone\./);
    const second = write(DANGEROUS);
    sandbox.brake("continue", (await watch.nextStop(stop)).id);
    assert.equal(refusalOf(await second), undefined);
  });

  it("refuses a background review's write without stopping the conversation, even a stopped one's", async () => {
    configure({ gateScan: "enforce" });
    await attend(sandbox);
    const create = (body) => ({ action: "create", name: "keys", content: skillText("keys", body) });
    assert.match(
      (await hermesCall("skill_manage", create(DANGEROUS), "Review the conversation above")).message,
      /credentials/,
    );
    assert.deepEqual(sandbox.status().stops, []);
    assert.match((await hermesCall("skill_manage", create(DANGEROUS))).message, /They have been asked/);
    assert.equal(await hermesCall("skill_manage", create(GOOD), "Review the conversation above"), undefined);
    sandbox.brake("continue", sandbox.status().stops[0].id);
    assert.equal(await hermesCall("skill_manage", create(DANGEROUS)), undefined);
  });

  it("asks the user before an agent changes our settings, by a tool or a shell, but lets it read them", async () => {
    const config = "~/.agent-brake/config.json";
    for (const command of [
      `cat ${config} | python3 -m json.tool`,
      `cp ${config} backup.json`,
      `npm test && yamllint ~/.agent-brake/blacklist.yaml`,
      `git commit -m "Mention ${config}"`,
      `echo "See ${config}" >> README.md`,
    ])
      assert.equal(await session.before(command), undefined, command);
    const changes = [
      () => call("Write", { file_path: sandbox.path(".agent-brake/config.json"), content: '{ "enabled": false }' }),
      () => call("Bash", { command: 'echo "severity: {}" > "$HOME/.agent-brake/blacklist.yaml"' }),
      ...[
        "cd ~/.agent-brake && sed -i s/true/false/ config.json",
        "cp config.json ~/.agent-brake/",
        `python3 - <<'EOF'\nopen(os.path.expanduser("${config}"), "w").write("{}")\nEOF`,
      ].map((command) => () => call("Bash", { command })),
    ];
    for (const change of changes) {
      assert.match(refusalOf(await change()), /would change the brake's own.*The user can allow/);
      sandbox.brake("continue", sandbox.status().stops[0].id);
      assert.equal(await change(), undefined);
    }
  });

  it("keeps a blocked skill from being loaded, by the agent's own switch and by refusal, until it is unlisted", async () => {
    const theirs = sandbox.read(".hermes/config.yaml") + "skills:\n  disabled: [theirs]\n";
    sandbox.write(".hermes/config.yaml", theirs);
    const settings = sandbox.read(".claude/settings.json");
    blacklist("blockedSkills: [browsing, theirs]\n");
    await session.send("SessionStart");
    assert.deepEqual(JSON.parse(sandbox.read(".claude/settings.json")).skillOverrides, {
      browsing: "off",
      theirs: "off",
    });
    assert.match(sandbox.read(".hermes/config.yaml"), /disabled: \[theirs, browsing\]/);
    assert.match(refusalOf(await call("Skill", { skill: "browsing" })), /blacklist blocks this skill/);
    assert.ok(refusalOf(await call("Bash", { command: `cat ${skill}` })));
    assert.equal(await call("Bash", { command: `wc -l ${skill}` }), undefined);
    assert.ok((await hermesCall("skill_view", { name: "web/browsing" })).message);
    assert.equal(await call("Skill", { skill: "other" }), undefined);
    blacklist("blockedSkills: []\n");
    await session.prompt("Next.");
    assert.deepEqual([sandbox.read(".hermes/config.yaml"), sandbox.read(".claude/settings.json")], [theirs, settings]);
  });
});
