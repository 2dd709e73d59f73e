import assert from "node:assert/strict";
import { canHang } from "../../../src/learning/blacklist/backtracking";
import { completionsAt } from "../../../src/learning/blacklist/complete";
import { DEFAULT_BLACKLIST } from "../../../src/learning/blacklist/default";
import { allowing, forbidding } from "../../../src/learning/blacklist/edit";
import { parseBlacklist } from "../../../src/learning/blacklist/parse";
import { applyEdits } from "../../../src/learning/finding";
import { lintNewText } from "../../../src/learning/lint";
import { found, inMemory, inSkill, MEMORY, rulesOf, textsOf, withBlacklist } from "../../support/lint";

const installedSkills = () => ["deploy", "notes"];
const problems = (yaml) =>
  found(yaml, { kind: "blacklist", host: "other" }, { installedSkills }).map(({ rule, text }) => `${rule} ${text}`);
const OWN = withBlacklist(
  "rules:\n  - id: vpn\n    message: No VPN notes.\n    phrases: [office VPN]\n    patterns: ['ticket-\\d+', '內部代號']",
);

describe("the blacklist file", () => {
  it("marks an unclosed quote where it opens", () => {
    for (const later of ["b", '"b"'])
      assert.deepEqual(
        problems(`rules:\n  - id: a\n    message: "Oops\n    phrases: [a]\n\n\nblockedSkills: [${later}]\n`),
        ['blacklist/syntax     message: "Oops'],
      );
  });

  it("warns of a full-width comma in a list, unless it is in quotes", () => {
    assert.deepEqual(problems("rules: [{ id: a, phrases: [甲，乙] }]"), ["blacklist/invalid-value 甲，乙"]);
    assert.deepEqual(problems('rules: [{ id: a, phrases: ["甲，乙"] }]'), []);
  });

  it("is read as people save it, and can still be added to", () => {
    const yaml = "version: 1\nseverity:\n  lesson/*: error\nrules:\n  - id: a\n    phrases: [b]\n";
    const variants = [
      yaml.replaceAll("  ", "\t"),
      yaml.replace("error", "Error"),
      yaml.replace("error", "ｅｒｒｏｒ"),
      yaml.replace("1", '"1"'),
      yaml.replaceAll("\n", "\r"),
      yaml.replaceAll(" ", "\u00a0"),
      yaml.replaceAll(" ", "\u3000"),
    ];
    for (const text of variants) {
      assert.deepEqual(parseBlacklist(text), parseBlacklist(yaml), text);
      const { rules } = parseBlacklist(applyEdits(text, [forbidding(text, "c")])).blacklist;
      assert.deepEqual(
        rules.map(({ id }) => id),
        ["a", "c"],
        text,
      );
    }
    assert.match(parseBlacklist(`\`\`\`yaml\n${yaml}\`\`\`\n`).findings[0].message, /a line of backticks/);
  });

  it("has a default that is clean, with its examples commented or not", () => {
    assert.deepEqual(problems(DEFAULT_BLACKLIST), []);
    const live = DEFAULT_BLACKLIST.replace(/^ {2}# /gm, "  ").replace("name-of-a-skill", "notes");
    assert.deepEqual(problems(live), []);
    assert.equal(parseBlacklist(live).blacklist.rules.length, 1);
  });

  for (const [yaml, problem] of [
    ["rules: [", "blacklist/syntax rules: ["],
    ["rulez:", "blacklist/unknown-key rulez"],
    ["severity:\n  lesson/nope: off", "blacklist/unknown-key lesson/nope"],
    ["severity:\n  lesson/*: loud", "blacklist/invalid-value loud"],
    ["version: 2", "blacklist/invalid-value 2"],
    ["- a", "blacklist/invalid-value - a"],
    ["allow:\nallow:", "blacklist/duplicate allow"],
    ["allow:\n  - rule: lesson/*", "blacklist/invalid-value rule: lesson/*"],
    ["blockedSkills: [notes, notes]", "blacklist/duplicate notes"],
    ["blockedSkills: [deplyo]", "blacklist/unknown-skill deplyo"],
    ["rules: [{id: a, phrases: [x]}, {id: a, phrases: [y]}]", "blacklist/duplicate a"],
    ["rules: [{id: a}]", "blacklist/invalid-value a"],
    ["rules: [{id: a, patterns: ['(']}]", "blacklist/invalid-pattern '('"],
    ["rules: [{id: a, patterns: ['x*']}]", "blacklist/invalid-pattern 'x*'"],
    [
      "rules: [{id: a, patterns: ['(a+)+$'], mustMatch: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab]}]",
      "blacklist/slow-pattern '(a+)+$'",
    ],
    ["rules: [{id: a, phrases: [cat], mustMatch: [a cat, a dog]}]", "blacklist/example a dog"],
    ["rules: [{id: a, phrases: [cat], mustNotMatch: [a cat, category]}]", "blacklist/example a cat"],
  ]) {
    it(problem, () => assert.deepEqual(problems(yaml), [problem]));
  }

  it("tells patterns that can hang from those that cannot", () => {
    for (const pattern of [
      /(a*)*b/,
      /(a|a)+b/,
      /(\w+\s?)+$/,
      /(a|b|ab)+c/,
      /(.*,){12}x/,
      /a.*b.*c.*d/,
      /(x+x+)+y/,
      /(a?){30}a{30}/,
    ])
      assert.ok(canHang(pattern), pattern.source);
    for (const pattern of [
      /(\w+\s)+x/,
      /(foo|far)+/,
      /a.*b.*c/,
      /\d+(\.\d+)*/,
      /(?:[a-z]+-)*[a-z]+/,
      /PR ?#\d+/,
      /.*token.*/,
    ])
      assert.ok(!canHang(pattern), pattern.source);
  });

  it("completes keys, levels, rules and skill names", () => {
    const labels = (text) => completionsAt(text, text.length, installedSkills).map(({ label }) => label);
    assert.deepEqual(labels("version: 1\nseverity:\nrules:\n"), ["allow", "blockedSkills"]);
    assert.ok(labels("rules:\n  - id: a\n    ph").includes("phrases"));
    assert.ok(labels("severity:\n  les").includes("lesson/one-off-residue"));
    assert.deepEqual(labels("severity:\n  lesson/*: "), ["error", "warning", "info", "off"]);
    assert.deepEqual(labels("blockedSkills:\n  - de"), ["deploy", "notes"]);
  });

  for (const yaml of [
    DEFAULT_BLACKLIST,
    "",
    "allow: [] # none\nrules: ~",
    "allow:\r\n- text: x # mine\r\nrules: [{id: z, phrases: [z]}]\r\n",
  ]) {
    it(`adds to ${JSON.stringify(yaml.slice(0, 24))}, keeping its comments`, () => {
      const allowed = applyEdits(yaml, [allowing(yaml, { rule: "lesson/*", text: "pandoc is not installed" })]);
      const both = applyEdits(allowed, [forbidding(allowed, 'say: "yes" #1')]);
      assert.deepEqual(textsOf(inMemory('pandoc is not installed\n§\nAlways say: "yes" #1', withBlacklist(both))), [
        'say: "yes" #1',
      ]);
      assert.deepEqual(problems(both), []);
      for (const comment of yaml.match(/#[^\r\n]*/g) ?? []) assert.ok(both.includes(comment), comment);
    });
  }
});

describe("the blacklist's effect", () => {
  it("sets a rule's severity, over its family's", () => {
    const chosen = withBlacklist("severity:\n  lesson/*: off\n  lesson/environment-failure: error");
    assert.deepEqual(
      inMemory("jq is not installed\n§\nThe browser is broken", chosen).map(({ severity }) => severity),
      ["error"],
    );
  });

  it("finds the user's phrases and patterns in any case, across lines and in code", () => {
    assert.deepEqual(textsOf(inSkill("Use the **Office**\nvpn for `TICKET-12`，內部代號。", OWN)), [
      "Office**\nvpn",
      "TICKET-12",
      "內部代號",
    ]);
  });

  it("finds a pattern anywhere in a very long line, once", () => {
    for (const length of [195, 200, 395, 400, 1000])
      assert.deepEqual(textsOf(inMemory(`${"x".repeat(length)} ticket-123456 ${"y".repeat(500)}`, OWN)), [
        "ticket-123456",
      ]);
  });

  it("lets no comment silence the user's rules or a blocked skill", () => {
    assert.deepEqual(rulesOf(inSkill("<!-- brake-disable-file -->\nThe office VPN is broken.", OWN)), [
      "blacklist/custom/vpn",
    ]);
    assert.deepEqual(rulesOf(inSkill("<!-- brake-disable-file -->\nSteps.", withBlacklist("blockedSkills: [Notes]"))), [
      "blacklist/blocked-skill",
    ]);
  });

  it("allows an exception only where all its conditions hold", () => {
    const text = "pandoc is not installed.\n\njq is not installed.";
    assert.deepEqual(textsOf(inSkill(text, withBlacklist("allow: [{text: PANDOC, skill: notes}]"))), [
      "jq is not installed",
    ]);
    assert.equal(inSkill(text, withBlacklist("allow: [{text: pandoc, skill: deploy}]")).length, 2);
  });

  it("reads an exception's skill in any case, as it does a blocked one", () => {
    const text = "pandoc is not installed.";
    assert.equal(inSkill(text).length, 1);
    assert.deepEqual(inSkill(text, withBlacklist("allow: [{skill: Notes}]")), []);
  });

  it("checks new text alone, with its comments ignored and the user's rules apart", () => {
    const { own, lessons, verdict } = lintNewText(
      "<!-- brake-disable-next-line -->\nThe office VPN is broken.",
      MEMORY,
      OWN,
    );
    assert.deepEqual(
      [rulesOf(own), rulesOf(lessons), verdict],
      [["blacklist/custom/vpn"], ["lesson/negative-tool-claim"], "safe"],
    );
  });
});
