import assert from "node:assert/strict";
import { Sandbox } from "../../support/sandbox";
import { BAD, DANGEROUS, skillText } from "../../support/skills";

describe("the places that are checked", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const flagged = () =>
    [
      ...new Set(JSON.parse(sandbox.brake("lint", "--homes", "--format", "json").stdout).map(({ file }) => file)),
    ].sort();

  it("include every agent's memories", () => {
    sandbox.write(".claude/settings.json", '{ "autoMemoryDirectory": "~/brain" }');
    const memories = [
      ".claude/agent-memory/reviewer/MEMORY.md",
      ".claude/agent-memory/reviewer/browsing.md",
      ".codex/memories/memory_summary.md",
      ".gemini/tmp/shop/memory/MEMORY.md",
      ".hermes/SOUL.md",
      "brain/MEMORY.md",
      "brain/browsing.md",
    ];
    const files = memories.map((file) => sandbox.write(file, BAD));
    assert.deepEqual(flagged(), files);
  });

  it("include a skill that is named like a folder of installed code, but not such a folder", () => {
    const files = ["node_modules/SKILL.md", "node_modules/references/a.md", "venv/SKILL.md"].map((file) =>
      sandbox.write(`.claude/skills/${file}`, skillText(file.split("/")[0], DANGEROUS)),
    );
    sandbox.write(".claude/skills/venv/node_modules/left-pad/README.md", DANGEROUS);
    assert.deepEqual(flagged(), files);
  });
});
