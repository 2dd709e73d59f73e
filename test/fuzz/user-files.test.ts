import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import fc from "fast-check";
import { tryToml } from "../../src/agents/codex/config";
import { withoutYieldTime, withYieldTime } from "../../src/agents/codex/yield-time";
import { entriesOf, joinEntries } from "../../src/agents/hermes/memory";
import { readYaml, withItem, withoutItem } from "../../src/agents/kit/yaml-edit";
import { HookFile } from "../../src/agents/kit/hook-file";
import { withBlock } from "../../src/agents/kit/marked-block";
import { openHome } from "../../src/store/settings/home";
import { valueAt } from "../../src/system/json";
import { fuzz, mutatedJson, mutatedText, unlessRefused } from "../support/mutations";
import { Sandbox } from "../support/sandbox";

describe("fuzzing edits of a user's files", () => {
  let sandbox, home;
  beforeEach(() => {
    sandbox = new Sandbox();
    home = openHome(sandbox.env);
  });
  afterEach(() => sandbox.dispose());

  it("edits Hermes' YAML and keeps its other settings, or refuses", () => {
    const key = ["plugins", "enabled"];
    const others = (text) => ({ ...readYaml("f", text), plugins: undefined });
    fuzz(
      mutatedText(
        "model: a # b\nplugins:\n  enabled:\n    - x\nz: 1\n",
        "plugins: {enabled: [x, y]}\nz: |\n  a\n",
        "a: 1",
      ),
      (text) => {
        const added = unlessRefused(() => withItem("f", text, key, "ours"));
        if (added === undefined) return;
        assert.ok(valueAt(readYaml("f", added), ...key).includes("ours"));
        assert.deepEqual(others(withoutItem("f", added, key, "ours")), others(text));
      },
    );
  });

  it("edits Codex's TOML and keeps its other settings", () =>
    fuzz(
      mutatedText('model = "a"\n[features]\nx = true\n[features.code_mode]\nenabled = true\n', 'a = """\nb\n"""\n'),
      (text) => {
        if (!tryToml(text)) return;
        const others = (toml) => ({ ...tryToml(toml), features: undefined });
        assert.deepEqual(others(withoutYieldTime(withYieldTime(text, 5))), others(text));
      },
    ));

  it("adds hooks to any JSON settings and takes them out again, or refuses", () => {
    const settings = { model: "a", hooks: { Stop: [{ hooks: [{ type: "command", command: "mine" }] }] } };
    const texts = fc.oneof(
      mutatedText(JSON.stringify(settings, null, 2)),
      mutatedJson(settings).map((value) => JSON.stringify(value)),
    );
    fuzz(texts, (text) => {
      const file = sandbox.write("settings.json", text);
      const before = sandbox.read(file);
      const hooks = new HookFile(home, "claude", file, {
        Stop: { type: "command", command: "/x/bin/brake hook claude" },
      });
      if (unlessRefused(() => hooks.install())) {
        assert.ok(hooks.isInstalled());
        hooks.uninstall();
      }
      assert.equal(sandbox.read(file), before);
      rmSync(home.root, { recursive: true, force: true });
    });
  });

  it("reads a memory and marks a block to the same effect twice", () =>
    fuzz(mutatedText("one\n§\ntwo\n", withBlock("mine\n", "old")), (text) => {
      assert.deepEqual(entriesOf(joinEntries(entriesOf(text))), entriesOf(text));
      assert.equal(withBlock(withBlock(text, "new"), "new"), withBlock(text, "new"));
    }));
});
