import assert from "node:assert/strict";
import { findAgent } from "../../src/agents";
import { parseBlacklist } from "../../src/learning/blacklist/parse";
import { lintText } from "../../src/learning/lint";

export const HEAD = "---\nname: notes\ndescription: Working notes. Use when writing reports.\n---\n\n";
export const SKILL = { kind: "skill", host: "other", skill: "notes" };
export const MEMORY = { kind: "memory", host: "hermes" };
export const SCRIPT = { kind: "script", host: "other", skill: "notes", comment: "#" };

/** Each finding, with the text that it underlines. `host` is the id of the agent that loads the text. */
export function found(text, { host, ...subject }, surroundings = {}) {
  const agent = findAgent(host);
  const profile = agent && { title: agent.title, ...agent.learns?.profile };
  return lintText(text, { ...subject, profile }, surroundings).findings.map((one) => ({
    ...one,
    text: text.slice(one.start, one.end),
  }));
}

export const inSkill = (body, surroundings?) => found(HEAD + body, SKILL, surroundings);
export const inMemory = (text, surroundings?) => found(text, MEMORY, surroundings);
export const rulesOf = (findings) => findings.map(({ rule }) => rule);
export const warnings = (findings) => findings.filter(({ severity }) => severity !== "info");
export const textsOf = (findings) => findings.map(({ text }) => text);
export const withBlacklist = (yaml) => ({ blacklist: parseBlacklist(yaml).blacklist });

/** An invalid text gets this warning alone, in a skill and in a memory, and a valid one gets none. In a skill, a suspected one gets a notice. */
export function lessonCases(rule, { valid, invalid, suspected = [] }) {
  describe(rule, () => {
    for (const text of invalid)
      it(`reports: ${text}`, () =>
        assert.deepEqual(rulesOf(warnings([...inSkill(text), ...inMemory(text)])), [rule, rule]));
    for (const text of suspected)
      it(`suspects: ${text}`, () =>
        assert.deepEqual(
          inSkill(text).map((one) => [one.rule, one.severity]),
          [[rule, "info"]],
        ));
    for (const text of valid)
      it(`keeps: ${text}`, () => assert.deepEqual(warnings([...inSkill(text), ...inMemory(text)]), []));
  });
}
