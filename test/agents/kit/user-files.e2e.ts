import assert from "node:assert/strict";
import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { BRAKE, ROOT, Sandbox } from "../../support/sandbox";
import { HermesHome } from "../../support/skills";

const SETTINGS = ".claude/settings.json";

describe("changes to an agent's files", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const settings = () => JSON.parse(sandbox.read(SETTINGS));
  const disturbed = (at, ...args) => {
    const SAVE_TEXT = JSON.stringify({ ...settings(), saved: at });
    const env = { SAVE_AT: `${at}`, SAVE_FILE: sandbox.path(SETTINGS), SAVE_TEXT };
    return sandbox.run(process.execPath, ["--require", join(ROOT, "test/fixtures/save-at.cjs"), BRAKE, ...args], {
      env,
    });
  };
  const drafts = (folder) =>
    readdirSync(sandbox.path(folder), { recursive: true }).filter((name) => name.endsWith(".tmp"));

  it("keep what the agent saves while we prepare our change", () => {
    sandbox.write(SETTINGS, "{}");
    // During the backup, and during the draft.
    for (const at of [1, 5]) {
      assert.equal(disturbed(at, "connect", "claude").stderr, "");
      assert.deepEqual([settings().saved, "hooks" in settings()], [at, true]);
      sandbox.write(SETTINGS, JSON.stringify({ ...settings(), saved: 0 }));
      assert.equal(disturbed(1, "disconnect", "claude").stderr, "");
      assert.deepEqual(settings(), { saved: 1 });
    }
  });

  it("leave no draft in its folder, wherever we are killed", () => {
    const hermes = new HermesHome(sandbox);
    const approve = () => {
      hermes.agentSkill("notes");
      const id = hermes.stage("skills", {
        action: "write_file",
        name: "notes",
        file_path: "references/a.md",
        file_content: "A.",
      });
      return ["pending", "approve", id];
    };
    assert.ok(hermes.killAtEachStep(approve, () => assert.deepEqual(drafts(".hermes"), [])) > 3);
  });

  it("clear away the draft that an earlier release left", () => {
    utimesSync(sandbox.write(`${SETTINGS}.0badf00d.tmp`, "{"), 1, 1);
    sandbox.write(".claude/theirs.tmp", "");
    sandbox.brake("connect", "claude");
    assert.deepEqual(drafts(".claude"), ["theirs.tmp"]);
  });
});
