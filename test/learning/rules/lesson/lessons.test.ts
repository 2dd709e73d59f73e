import assert from "node:assert/strict";
import { found, inMemory, inSkill, rulesOf, textsOf, warnings } from "../../../support/lint";

describe("lessons", () => {
  it("names the signals that decided a finding", () => {
    assert.deepEqual(inSkill("pandoc is not installed on this machine.")[0].signals, ["says what this machine lacks"]);
  });

  it("finds a memory's lack or failure that has no plain subject", () => {
    for (const text of [
      "Can't use the browser.",
      "There's no GITHUB_TOKEN in the environment.",
      "I don't have access to the internet.",
    ])
      assert.equal(inMemory(text).length, 1, text);
  });

  it("reads a skill's description, and passes over its dateline", () => {
    const described = (text) =>
      found(`---\nname: notes\ndescription: ${text}\n---\nSteps.`, { kind: "skill", host: "hermes" });
    assert.deepEqual(textsOf(described('"Browser tools do not work, use curl."')), ["Browser tools do not work"]);
    assert.deepEqual(described("Use when the browser tools do not work."), []);
    assert.deepEqual(inSkill("Created On: Jan 15, 2020 | Last Updated On: Jan 25, 2024"), []);
  });

  it("takes a cross in a comparison for no claim", () => {
    assert.deepEqual(inSkill("| Format | Tables | Images |\n|---|---|---|\n| CSV | ✓ | ✗ |"), []);
  });

  it("opens its message with the words", () => {
    assert.match(
      inMemory("Likes tea, **pandoc** is not\ninstalled.")[0].message,
      /^“pandoc is not installed”: This records/,
    );
  });

  it("gives one finding for the residue of a section, or of a memory's entry", () => {
    const day = "- Merged PR #4812\n- Restarted the worker\n- 14 tests passed";
    assert.deepEqual(textsOf(inMemory(`## 2026-03-14\n\n${day}\n- Likes tea\n\n## 2026-03-15\n\n${day}`)), [
      day.slice(2),
      day.slice(2),
    ]);
    assert.equal(inMemory("Merged PR #4812.\n§\nMerged PR #4813.").length, 2);
  });

  it("underlines the clause, not the entry", () => {
    const entry = "Uses pnpm. Reports go to ~/out, pandoc is not installed, and the user likes tables.";
    assert.deepEqual(textsOf(inMemory(entry)), ["pandoc is not installed"]);
  });

  it("reads across wrapped lines, in Chinese too", () => {
    assert.deepEqual(textsOf(inSkill("- The browser tool does\n  not work.")), ["The browser tool does\n  not work"]);
    assert.deepEqual(textsOf(inSkill("浏览器工具不可\n用。")), ["浏览器工具不可\n用"]);
    assert.deepEqual(inSkill("Install it with brew if\npandoc is not installed."), []);
  });

  it("takes the condition from a heading, a lead-in or a table's header", () => {
    assert.deepEqual(inSkill("## Troubleshooting\n\n- pandoc is not installed"), []);
    assert.deepEqual(inSkill("## 常見問題\n\n- API 金鑰未設定"), []);
    assert.deepEqual(inSkill("Fall back on HTML when:\n\n- pandoc is not installed"), []);
    assert.deepEqual(warnings(inMemory("| Symptom | Fix |\n|---|---|\n| pandoc is not installed | install it |")), []);
    assert.equal(inSkill("| Tool | Status |\n|---|---|\n| pandoc | not installed |").length, 1);
  });

  it("leaves code and quotations alone, but not a callout", () => {
    assert.deepEqual(
      inMemory("```\npandoc is not installed\n```\n\n> pandoc is not installed\n\n`jq is not installed`"),
      [],
    );
    assert.equal(inSkill("> **Note:** pandoc is not installed.").length, 1);
  });

  it("lets no memory entry change the meaning of the next", () => {
    assert.equal(inMemory("Ask first if:\n```\n§\npandoc is not installed").length, 1);
  });

  it("spares a dated journal the residue rule only", () => {
    const journal = found("Merged PR #4812.\n\npandoc is not installed.", { kind: "journal", host: "other" });
    assert.deepEqual(rulesOf(journal), ["lesson/environment-failure"]);
  });
});

describe("evidence", () => {
  const witness = ({ stated, names }) =>
    stated ? { kind: "found", subject: names[0], path: "/usr/bin/x" } : undefined;

  it("raises a suspicion to a warning, but never a case that the reader could meet", () => {
    const severities = (text, surroundings?) => inSkill(text, surroundings).map(({ severity }) => severity);
    assert.deepEqual(severities("pandoc seems to be missing."), ["info"]);
    assert.deepEqual(severities("pandoc seems to be missing.", { witness }), ["warning"]);
    assert.deepEqual(
      severities("## Troubleshooting\n\n- pandoc not installed: run `brew install pandoc`", { witness }),
      [],
    );
  });

  it("is in the message", () => {
    assert.match(inMemory("本機未安裝 pandoc", { witness })[0].message, /pandoc is there now, at \/usr\/bin\/x/);
  });
});
