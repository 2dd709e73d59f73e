import assert from "node:assert/strict";
import { found, MEMORY, rulesOf, SKILL, textsOf } from "../../../support/lint";

function check(yaml, host = "other", skill = "notes") {
  return found(`---\n${yaml}\n---\nSteps.\n`, { ...SKILL, host, skill }).map(
    ({ rule, severity }) => `${rule} ${severity}`,
  );
}

describe("frontmatter", () => {
  it("accepts keys outside the specification, flow lists and nested metadata, for every host", () => {
    const yaml =
      "name: notes\ndescription: >\n  Notes.\nversion: 1.0\ntags: [a, b]\nplatforms: [macos]\nmetadata:\n  hermes: {tags: [x]}";
    for (const host of ["hermes", "claude", "codex", "gemini", "other"]) assert.deepEqual(check(yaml, host), []);
  });

  it("takes a lone CR for a line break", () => {
    assert.deepEqual(check("name: notes\rdescription: d"), []);
  });

  it("holds a name to its host's rule", () => {
    assert.deepEqual(check("name: my_notes\ndescription: d", "hermes", "my_notes"), []);
    assert.deepEqual(check("name: my_notes\ndescription: d", "other", "my_notes"), ["frontmatter/name warning"]);
    assert.deepEqual(check("name: 笔记\ndescription: d", "other", "笔记"), []);
    assert.deepEqual(check("name: 笔记\ndescription: d", "hermes", "笔记"), ["frontmatter/name warning"]);
    assert.deepEqual(check("description: d", "claude"), []);
    assert.deepEqual(check("description: d", "codex"), ["frontmatter/name warning"]);
  });

  it("finds a name that belongs to one task", () => {
    assert.deepEqual(check("name: fix-pr-4812\ndescription: d", "hermes", "fix-pr-4812"), [
      "lesson/one-off-residue warning",
    ]);
  });

  it("needs a description, and counts it in code points", () => {
    assert.deepEqual(check("name: notes"), ["frontmatter/description error"]);
    assert.deepEqual(check(`name: notes\ndescription: ${"😀".repeat(1024)}`), []);
    assert.deepEqual(check(`name: notes\ndescription: ${"😀".repeat(1025)}`), ["frontmatter/description warning"]);
  });

  it("finds an unquoted colon, a repeated key and a pasted line number", () => {
    assert.deepEqual(check("name: notes\ndescription: Use when: writing"), ["frontmatter/syntax error"]);
    assert.deepEqual(check("name: notes\ndescription: Use when: writing", "hermes"), ["frontmatter/syntax warning"]);
    assert.deepEqual(check("name: notes\nname: notes\ndescription: d"), ["frontmatter/syntax error"]);
    assert.ok(check("2|name: notes\n3|description: d").includes("frontmatter/description error"));
  });

  it("checks a field only for the host that reads it", () => {
    const yaml = "name: notes\ndescription: d\nuser-invokable: false\nplatforms: [mac]";
    assert.deepEqual(textsOf(found(`---\n${yaml}\n---\nx`, { ...SKILL, host: "claude" })), ["user-invokable"]);
    assert.deepEqual(textsOf(found(`---\n${yaml}\n---\nx`, { ...SKILL, host: "hermes" })), ["mac"]);
  });

  it("finds frontmatter that is missing, unclosed, doubled or alone", () => {
    const head = "---\nname: notes\ndescription: d\n---\n";
    assert.deepEqual(rulesOf(found("# Notes", SKILL)), ["frontmatter/missing"]);
    assert.deepEqual(rulesOf(found("---\nname: notes", SKILL)), ["frontmatter/syntax"]);
    assert.deepEqual(rulesOf(found(`${head}\n${head}x`, SKILL)), ["frontmatter/duplicate"]);
    assert.deepEqual(rulesOf(found(head, SKILL)), ["frontmatter/body"]);
  });

  it("counts a memory as Hermes does, and marks the entry that does not fit", () => {
    const memory = "😀😀😀😀\r\n§\r\n😀😀😀😀\r\n§\r\nabc\r\n";
    assert.deepEqual(found(memory, { ...MEMORY, limit: 10 }), []);
    assert.deepEqual(textsOf(found(memory, { ...MEMORY, limit: 9 })), ["abc"]);
  });
});
