import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { EXTENSION_ID, hooksAnswer, installAs, InstalledSession } from "../../support/installs";
import { Sandbox } from "../../support/sandbox";
import { backdate } from "../../support/aged";
import { dirname } from "node:path";
import { noteEditor } from "../../../src/store/installation/editors";
import { openHome } from "../../../src/store/settings/home";

describe("installs", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const launcher = (...args) => sandbox.run(sandbox.path(".agent-brake/bin/brake"), args);
  const releases = () => readdirSync(sandbox.path(".agent-brake/bin/releases")).sort();

  it("upgrades the hooks and Hermes' plugin at the next command, and never downgrades them", async () => {
    const [older, newer] = ["1.9.0", "1.10.0"].map((version) => installAs(sandbox, version, version));
    for (const agent of ["claude", "hermes"]) older("connect", agent);
    newer("status");
    older("connect", "claude");
    assert.equal(launcher("--version").stdout, "1.10.0\n");
    assert.match(sandbox.read(".hermes/plugins/agent-brake/relay.py"), /# 1\.10\.0$/);
    assert.ok(await hooksAnswer(sandbox));

    const [, retired] = releases();
    assert.match(retired, /^1\.9\.0/, "a held hook may still need it");
    backdate(sandbox.path(`.agent-brake/bin/releases/${retired}/retired`), 3);
    newer("connect", "claude");
    assert.equal(releases().length, 1);
  });

  describe("by the extension", () => {
    const folderOf = (version) => `${EXTENSION_ID}-${version}`;
    const inEditor = (editor, version = "1.0.0") => {
      sandbox.write(`${editor}/extensions.json`, JSON.stringify([{ identifier: { id: EXTENSION_ID } }]));
      return installAs(sandbox, `${editor}/${folderOf(version)}`, version);
    };
    const uninstall = (editor) => sandbox.write(`${editor}/extensions.json`, "[]");

    it("outlasts an update, does nothing after an uninstall, and comes back with the extension", async () => {
      inEditor("code")("connect", "claude");
      inEditor("code", "1.1.0");
      rmSync(sandbox.path(`code/${folderOf("1.0.0")}`), { recursive: true });
      assert.ok(await hooksAnswer(sandbox));

      uninstall("code");
      sandbox.run(process.execPath, [sandbox.path(`code/${folderOf("1.1.0")}/dist/uninstall.js`)]);
      assert.equal(sandbox.read(".agent-brake/claude-rules.md"), "");
      assert.equal(await (await new InstalledSession(sandbox).loop()).reply, undefined);
      assert.deepEqual(sandbox.status().actions, []);
      assert.match(sandbox.brake("doctor").stdout, /has been uninstalled/);

      inEditor("code", "1.1.0");
      assert.ok(await hooksAnswer(sandbox));
      assert.match(sandbox.read(".agent-brake/claude-rules.md"), /## Hard rules/);
    });

    it("works for as long as any editor has it, also when connected from the editor's terminal", async () => {
      inEditor("code")("connect", "hermes");
      inEditor("codium")("connect", "hermes");
      launcher("connect", "claude");
      rmSync(sandbox.path("code"), { recursive: true });
      assert.ok(await hooksAnswer(sandbox));
      sandbox.write("codium/.obsolete", JSON.stringify({ [folderOf("1.0.0")]: true }));
      assert.equal(await hooksAnswer(sandbox), false);
    });

    it("works for as long as any of the editor's profiles has it", async () => {
      const brake = inEditor("code");
      noteEditor(openHome(sandbox.env), dirname(brake.file), sandbox.path("User/profiles"));
      brake("connect", "claude");
      sandbox.write("User/profiles/work/extensions.json", sandbox.read("code/extensions.json"));
      uninstall("code");
      assert.ok(await hooksAnswer(sandbox));
      uninstall("User/profiles/work");
      assert.equal(await hooksAnswer(sandbox), false);
    });

    it("leaves alone what npm's command connected", async () => {
      sandbox.brake("connect", "claude");
      inEditor("code")("connect", "claude");
      uninstall("code");
      assert.ok(await hooksAnswer(sandbox));
    });
  });

  it("disconnects all, wherever they were connected, and goes on past a file that it cannot read", () => {
    const mine = '{ "model": "opus" }\n';
    sandbox.write("work/settings.json", mine);
    sandbox.call(["connect", "claude"], { env: { CLAUDE_CONFIG_DIR: sandbox.path("work") } });
    for (const agent of ["claude", "hermes"]) sandbox.brake("connect", agent);
    const connected = sandbox.read(".claude/settings.json");
    sandbox.write(".claude/settings.json", "{ oops");
    const { status, stderr } = sandbox.brake("disconnect", "--all");
    assert.deepEqual([status, sandbox.read("work/settings.json")], [1, mine]);
    assert.match(stderr, /Claude Code could not be disconnected: .*settings\.json:1/);
    sandbox.write(".claude/settings.json", connected);
    assert.equal(sandbox.brake("disconnect", "--all").status, 0);
    assert.deepEqual(
      [".claude", ".hermes/plugins"].filter((folder) => existsSync(sandbox.path(folder))),
      [],
    );
    assert.equal(sandbox.brake("disconnect").status, 64);
  });
});
