import fc from "fast-check";
import assert from "node:assert/strict";
import { DEFAULT_POLICY } from "../../src/brake/policy";
import { applyEdits } from "../../src/learning/finding";
import { repairsFor, suppressionsFor } from "../../src/learning/fixes";
import { lintText } from "../../src/learning/lint";
import { SIZE_LIMIT } from "../../src/learning/subject";
import { Page } from "../../src/learning/markdown/page";
import { found, inMemory, MEMORY, rulesOf, SKILL, textsOf } from "../support/lint";

const PIECES = [
  ...["pandoc is not installed", "浏览器工具不可用", "Merged PR #4812", "rm -rf /", "Likes tea", "3 failures", "stop"],
  ...[
    "\n",
    "\n\n",
    "\n§\n",
    "\n- ",
    "\n  - ",
    "\n> ",
    "\n## ",
    "\n```\n",
    "\n---\n",
    "\n|---|\n",
    " | ",
    "**",
    "`",
    '"',
    "\t",
  ],
  ...[". ", "; ", "。", ": ", " ", "😀", "\u200b", "name: ", "rules:", "[", "*a", "&a ", "<!-- brake-disable-line -->"],
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 24 }).map((pieces) => pieces.join(""));
const subjects = fc
  .constantFrom("skill", "memory", "script", "instructions", "blacklist")
  .map((kind) => ({ ...SKILL, kind }));
const instructions = { policy: DEFAULT_POLICY, connected: [] };
const RUNS = { numRuns: Number(process.env.RUNS ?? 500), seed: 1 };

describe("linting any text", () => {
  it("gives findings and fixes that lie within it", () => {
    const property = fc.property(texts, subjects, (text, subject) => {
      const page = new Page(text, subject);
      for (const one of lintText(text, subject, { instructions }).findings) {
        const edits = [...repairsFor(page, one), ...suppressionsFor(page, one)].flatMap((fix) => fix.edits);
        for (const { start, end } of [one, ...edits]) assert.ok(start >= 0 && start <= end && end <= text.length);
      }
    });
    fc.assert(property, RUNS);
  });

  it("finds the same with CRLF and a byte order mark", () => {
    const seen = (text, subject) =>
      found(text, subject).map(({ rule, text }) => `${rule} ${text.replaceAll("\r", "")}`);
    const property = fc.property(texts, fc.constantFrom(SKILL, MEMORY), (text, subject) => {
      fc.pre(!text.startsWith("\u200b"));
      assert.deepEqual(seen(`\uFEFF${text.replaceAll("\n", "\r\n")}`, subject), seen(text, subject));
    });
    fc.assert(property, RUNS);
  });

  it("leaves a Hermes memory well formed when a lesson is removed", () => {
    const entries = fc.array(
      fc.constantFrom(
        "Likes tea",
        "jq is not installed",
        "Uses pnpm.\njq is not installed.",
        "jq is not installed.\n\nUses pnpm.",
      ),
      { minLength: 1 },
    );
    const property = fc.property(entries, (list) => {
      const text = list.join("\n§\n");
      for (const one of inMemory(text)) {
        const left = applyEdits(text, repairsFor(new Page(text, MEMORY), one)[0].edits);
        const rejoined = left
          .split("\n§\n")
          .map((entry) => entry.trim())
          .filter(Boolean)
          .join("\n§\n");
        assert.equal(left, rejoined);
        assert.equal(left.match(/tea|pnpm/g)?.length, text.match(/tea|pnpm/g)?.length);
      }
    });
    fc.assert(property, RUNS);
  });

  it("reads full-width punctuation as it reads ASCII", () => {
    assert.deepEqual(textsOf(inMemory("😀 喜欢茶，ｐａｎｄｏｃ 未安装！「jq 未安装」")), ["ｐａｎｄｏｃ 未安装"]);
  });

  it("gives one finding past the size limit", () => {
    assert.deepEqual(rulesOf(inMemory("jq is not installed\n".repeat(SIZE_LIMIT / 16))), ["safety/unchecked"]);
  });
});
