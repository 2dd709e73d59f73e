import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, Sandbox } from "../support/sandbox";
import { claudeFailure, commandsOf, fieldsOf, jsonLines, recorded, unpackHome } from "./release";

// test/docs/reference.test.ts checks that the manual describes these same commands and settings.
describe("all that programs may rely on", () => {
  const offered = recorded("0.2.0", "surface.json");
  const read = (file) => JSON.parse(readFileSync(join(ROOT, file), "utf8"));
  const assertKept = (old, now, what?) =>
    assert.deepEqual(
      old.filter((one) => !now.includes(one)),
      [],
      what,
    );
  let box;
  beforeEach(() => unpackHome("0.2.0", (box = new Sandbox())));
  afterEach(() => box.dispose());

  it("has every command and flag", () => {
    const flags = (commands) => Object.entries(commands).flatMap(([name, own]) => own.map((flag) => `${name} ${flag}`));
    assertKept(flags(offered.commands), flags(commandsOf((...args) => box.brake(...args))));
  });

  it("has every JSON field, with its type, and the same exit codes", () => {
    for (const { args, status, fields } of offered.answers) {
      const now = box.brake(...args.map((arg) => (arg.endsWith(".jsonl") ? box.path("trace.jsonl") : arg)));
      assert.equal(now.status, status, `${args.join(" ")}: ${now.stderr}`);
      assertKept(fields, fieldsOf(jsonLines(now.stdout)), args.join(" "));
    }
  });

  it("has every setting with its values, and every command id", () => {
    const { properties } = read("dist/config.schema.json");
    for (const [name, old] of Object.entries(offered.settings)) {
      assertKept([old.type].flat(), [properties[name]?.type].flat(), name);
      assertKept(old.enum ?? [], properties[name].enum, name);
    }
    const { configuration, commands } = read("package.json").contributes;
    assertKept(
      offered.editorSettings,
      [configuration].flat().flatMap((part) => Object.keys(part.properties)),
    );
    assertKept(
      offered.commandIds,
      commands.map(({ command }) => command),
    );
  });

  it("answers on every hook line that it installed", () => {
    const files = { claude: ".claude/settings.json", codex: ".codex/hooks.json", gemini: ".gemini/settings.json" };
    const installed = Object.entries(files).map(([agent, file]) => [agent, JSON.parse(box.read(file).trim()).hooks]);
    const { launcher } = JSON.parse(box.read(".hermes/plugins/agent-brake/settings.json"));
    // Puts this build behind the launcher.
    box.brake("connect", "hermes");
    assert.equal(box.run(launcher, ["--version"]).status, 0);
    for (const [agent, hooks] of installed) {
      for (const [event, [group]] of Object.entries(hooks)) {
        const payload = { ...claudeFailure("new"), hook_event_name: event, source: "startup", prompt: "Go on." };
        const { status, stdout, stderr } = box.run("sh", ["-c", group.hooks[0].command], {
          input: JSON.stringify(payload),
        });
        assert.deepEqual([status, stderr], [0, ""], `${agent} ${event}`);
        if (event === "SessionStart") assert.match(stdout, /BRAKE SYSTEM IS ACTIVE/, agent);
      }
    }
    assert.doesNotMatch(box.brake("log", "--json").stdout, /"fault"/);
  });
});
