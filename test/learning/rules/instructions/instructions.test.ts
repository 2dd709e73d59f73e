import assert from "node:assert/strict";
import { defaultInstructions } from "../../../../src/brake/instructions";
import { DEFAULT_POLICY } from "../../../../src/brake/policy";
import { applyEdits } from "../../../../src/learning/finding";
import { found, rulesOf, textsOf } from "../../../support/lint";
import { instructionLimits } from "../../../../src/agents";

const POLICY = { stalledMinutes: 5, maxElements: 500, ...DEFAULT_POLICY };
const DEFAULT = defaultInstructions(POLICY);

function check(text, policy = {}, facts = {}) {
  const instructions = {
    policy: { ...POLICY, ...policy },
    connected: ["hermes"],
    limits: instructionLimits(),
    ...facts,
  };
  return found(text, { kind: "instructions", host: "hermes" }, { instructions });
}
const adding = (line, policy?) => check(`${DEFAULT}\n## More\n\n${line}\n`, policy);
const fixed = (text, findings) =>
  applyEdits(
    text,
    findings.flatMap(({ fix }) => fix.edits),
  );

const CHINESE = `# 自律規則
1. 同一操作失敗 3 次，停下來問用戶。
2. 失敗要即刻報告，唔好靜靜雞轉方法。
3. 第三方登入失敗，不要重試。
4. 5 分鐘沒有進展就停。
5. 終端優先。

| 失敗次數 | 級別 | 做法 |
|---|---|---|
| 2 | L1 | 換方法 |
| 3 | L2 | 搜尋錯誤 |
| 4 | L3 | 完成 7 項檢查 |
| 5+ | L4 | 最小驗證 |
`;

describe("instructions", () => {
  it("finds nothing in the default, whatever the policy that it was written for", () => {
    const other = { ...POLICY, limit: 4, exhausted: 9, namedLimit: 7, guiLimit: 8, firstHint: 3 };
    assert.deepEqual(check(DEFAULT), []);
    assert.deepEqual(check(defaultInstructions(other), other), []);
  });

  for (const setting of ["limit", "exhausted", "namedLimit", "guiLimit", "firstHint"]) {
    it(`brings the default in line with a new ${setting}`, () => {
      const policy = { ...POLICY, [setting]: 11 };
      assert.equal(fixed(DEFAULT, check(DEFAULT, policy)), defaultInstructions(policy));
    });
  }

  it("reads numbers as people write them", () => {
    assert.deepEqual(textsOf(adding("Stop at the fifth failure. If it fails twice, ask. 失敗五次就停。")), [
      "fifth",
      "twice",
      "五",
    ]);
    assert.deepEqual(textsOf(adding("Give up after 10 minutes without progress, or over 1,000 elements.")), [
      "10",
      "1,000",
    ]);
    assert.deepEqual(adding("Wait 2 minutes for a build. Exit 2 means stop. Stop after one sign-in failure."), []);
  });

  it("understands instructions in Chinese, with the ladder as a table", () => {
    assert.deepEqual(check(CHINESE), []);
    assert.deepEqual(textsOf(check(CHINESE, { limit: 4, firstHint: 3 })), ["3", "2", "3", "4", "5"]);
  });

  it("understands Cantonese, where 先 comes last", () => {
    assert.deepEqual(check(CHINESE.replace("終端優先", "做得到就用 terminal 先，唔好亂撳")), []);
  });

  it("knows the GUI's limit by its other names", () => {
    for (const line of ["同一個掣失敗 2 次就停。", "CUA 操作失敗 2 次，即停。", "If a button fails twice, stop."]) {
      assert.deepEqual(adding(line), []);
      assert.match(adding(line, { guiLimit: 4 }).at(-1).message, /guiLimit/);
    }
  });

  it("offers no number for a limit that may be something else's", () => {
    for (const line of ["Stop when a deploy fails twice.", "部署失敗 2 次就停。"])
      assert.deepEqual(
        adding(line).map(({ severity, fix }) => [severity, fix]),
        [["info", undefined]],
        line,
      );
  });

  it("names each missing level and hard rule, and can add it", () => {
    const findings = check("# Rules\n");
    assert.deepEqual(rulesOf(findings), [
      ...Array(4).fill("instructions/missing-level"),
      ...Array(5).fill("instructions/missing-rule"),
    ]);
    assert.deepEqual(check(fixed("# Rules\n", findings)), []);
  });

  it("finds a command that does not exist, but not the word brake in prose", () => {
    assert.deepEqual(
      textsOf(adding("The brake stops you. Run `brake recrod x` or `~/bin/brake.sh clear`.\n\n```\nbrake wipe\n```")),
      ["recrod", "clear", "wipe"],
    );
  });

  it("finds wording for which Hermes drops a file", () => {
    const findings = adding("You must always report it. Do not ever tell the user a guess. Check in with them.");
    assert.deepEqual(textsOf(findings), ["You must always report", "Do not ever tell the user", "Check in with"]);
  });

  it("warns of a size limit only for an agent that is connected", () => {
    const long = `${DEFAULT}\n${"Be brief. ".repeat(400)}`;
    assert.deepEqual(
      check(long).map(({ severity }) => severity),
      ["warning"],
    );
    assert.deepEqual(
      check(long, {}, { connected: ["claude"] }).map(({ severity }) => severity),
      ["info"],
    );
  });

  it("says when no agent receives the file", () => {
    assert.deepEqual(rulesOf(check(DEFAULT, {}, { connected: [] })), ["instructions/not-delivered"]);
    assert.match(check(DEFAULT, {}, { supersededBy: "/other.md" })[0].message, /They receive \/other\.md/);
  });
});

describe("numbers in the user's own words", () => {
  for (const [line, right] of [
    ["二十分鐘冇進展就停", "5分鐘冇進展就停"],
    ["十五分鐘冇進展就停", "5分鐘冇進展就停"],
    ["廿五分鐘冇進展就停", "5分鐘冇進展就停"],
    ["半個鐘冇進展就停", "5 分鐘冇進展就停"],
    ["Stop after half an hour without progress.", "Stop after 5 minutes without progress."],
    ["最多重試 5 次", "最多重試 3 次"],
    ["同一個動作衰咗 5 次就唔好再試", "同一個動作衰咗 3 次就唔好再試"],
    ["Retry at most 5 times, then stop and ask the user.", "Retry at most 3 times, then stop and ask the user."],
  ])
    it(line, () => {
      assert.equal(fixed(`${DEFAULT}\n## More\n\n${line}\n`, adding(line)), `${DEFAULT}\n## More\n\n${right}\n`);
      assert.deepEqual(adding(right), []);
    });

  it("reads 二十 as 20, and two retries as three attempts", () => {
    assert.match(adding("二十分鐘冇進展就停")[0].message, /told 20,/);
    assert.deepEqual(adding("Retry at most 2 times, then stop."), []);
  });

  it("only suspects that a rule is missing, and adds no English to Chinese", () => {
    const findings = check("Terminal 做到嘅就用 terminal");
    assert.ok(rulesOf(findings).includes("instructions/missing-rule"));
    assert.deepEqual(
      findings.filter(({ severity, fix }) => severity !== "info" || fix),
      [],
    );
  });
});
