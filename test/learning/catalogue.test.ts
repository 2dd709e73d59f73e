import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseBlacklist } from "../../src/learning/blacklist/parse";
import { CATALOGUE } from "../../src/learning/catalogue";
import { found, inSkill, rulesOf } from "../support/lint";
import { ROOT } from "../support/sandbox";

const MANUAL = readFileSync(join(ROOT, "docs/rules.md"), "utf8");
const SECTIONS = [...MANUAL.matchAll(/^### (\w+\/[\w-]+)\n[^#]*?\n- Bad: (.*)\n- Good: (.*)/gm)];

describe("docs/rules.md", () => {
  it("has a bad and a good example of every rule", () => {
    assert.deepEqual(SECTIONS.map(([, rule]) => rule).sort(), [...CATALOGUE.keys()].sort());
  });

  for (const [, rule, bad, good] of SECTIONS.filter(
    ([, rule, bad]) => /^(lesson|safety|blacklist)/.test(rule) && bad.startsWith("`"),
  )) {
    it(`is right about ${rule}`, () => {
      const inBlacklist = (text) =>
        found(text, { kind: "blacklist", host: "other" }, { installedSkills: () => ["deploy"] });
      const check = (example) => rulesOf((rule.startsWith("blacklist") ? inBlacklist : inSkill)(example.slice(1, -1)));
      assert.deepEqual([check(bad), check(good)], [[rule], []]);
    });
  }

  it("shows a blacklist that is valid", () => {
    assert.deepEqual(parseBlacklist(/```yaml\n([^`]*)/.exec(MANUAL)[1]).findings, []);
  });
});
