import assert from "node:assert/strict";
import fs from "node:fs";
import { mock } from "node:test";
import { hasPlugin, withoutPlugin } from "../../../src/agents/dsh/patch-file";
import { connector } from "../../../src/agents/dsh/setup";
import { openHome } from "../../../src/store/settings/home";
import { Sandbox } from "../../support/sandbox";

const PATCHES = ".dsh/cordis.patch.yml";

describe("connecting DeepSeek Harness", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  it("keeps what is saved in its patch file while the plugin is being written", () => {
    sandbox.write(".agent-brake/bin/dsh-plugin.js", "export {};\n");
    sandbox.write(PATCHES, "- id: old\n");
    const { renameSync } = fs;
    const renaming = mock.method(fs, "renameSync", (from, to) => {
      renameSync(from, to);
      if (to.endsWith("agent-brake.mjs")) sandbox.write(PATCHES, "- id: new\n");
    });
    try {
      connector.connect(openHome(sandbox.env), {});
    } finally {
      renaming.mock.restore();
    }
    assert.ok(hasPlugin(sandbox.read(PATCHES)));
    assert.equal(withoutPlugin(sandbox.read(PATCHES)), "- id: new\n");
  });
});
