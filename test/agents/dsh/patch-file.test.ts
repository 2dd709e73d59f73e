import assert from "node:assert/strict";
import { readPatches, withoutPlugin, withPlugin } from "../../../src/agents/dsh/patch-file";

const PLUGIN = "/home/Zoë O'Neil #1/.dsh/agent-brake.mjs";

describe("our item in DeepSeek Harness' cordis.patch.yml", () => {
  const files = {
    "an empty list": "# Mine\n[]\n",
    "a list in brackets": "[{ id: bash, disabled: true }] # Mine",
    "an indented list with CRLF":
      "---\r\n  # Mine\r\n  - id: bash\r\n    disabled: !!js process.platform === 'win32'\r\n",
    "a list without a last line end": "- id: bash",
    "comments only": "# Mine\n",
  };
  for (const [name, text] of Object.entries(files)) {
    it(`goes into ${name} once, and comes out again`, () => {
      const edited = withPlugin("f", text, PLUGIN);
      const [ours, ...theirs] = readPatches("f", edited).toJS();
      assert.equal(ours.insert[0].name, "file:///home/Zo%C3%AB%20O'Neil%20%231/.dsh/agent-brake.mjs");
      assert.deepEqual(theirs, readPatches("f", text).toJS() ?? []);
      assert.equal(withPlugin("f", edited, PLUGIN), edited);
      assert.equal(withPlugin("f", withPlugin("f", text, "/elsewhere.mjs"), PLUGIN), edited);
      assert.equal(withoutPlugin(edited), text);
    });
  }

  it("names the line of a file that cannot be read", () => {
    assert.throws(() => withPlugin("f", "- id: a\n- id: [b\n", PLUGIN), /^Error: f:3: .*left as it is$/);
    assert.throws(() => withPlugin("f", "id: a\n", PLUGIN), /f:1: it is not a list/);
  });
});
