import assert from "node:assert/strict";
import { SIMPLIFIED } from "../../../src/learning/markdown/simplified";
import { says } from "../../../src/learning/phrases";
import { RULES } from "../../../src/learning/rules";
import { samplesOf } from "../../support/samples";
import { found, rulesOf } from "../../support/lint";

const TRADITIONAL = new Map([...SIMPLIFIED].map(([traditional, simplified]) => [simplified, traditional]));
const inBothScripts = (text) => [text, text.replace(/./g, (one) => TRADITIONAL.get(one) ?? one)];

describe("pre-filters", () => {
  it("hide no lesson, whatever phrase it is worded in", () => {
    // The wide net's idioms count in a skill only after a failure, and then nothing is filtered.
    const phrases = Object.values(says).filter((phrase) => phrase !== says.failing);
    const texts = [...new Set(phrases.flatMap(samplesOf).flatMap(inBothScripts))];
    const skill = texts.flatMap((text) => [text, `500: on this machine the tool ${text}, tested`]);
    const check = () => skill.map((text) => rulesOf(found(text, { kind: "reference" })).join());
    const filtered = check();
    const rules = RULES.filter((rule) => rule.prefilter);
    for (const { prefilter } of rules) prefilter.test = () => true;
    const unfiltered = check();
    for (const { prefilter } of rules) delete prefilter.test;
    assert.ok(unfiltered.filter(Boolean).length > 1000);
    assert.deepEqual(
      skill.filter((_, at) => filtered[at] !== unfiltered[at]),
      [],
    );
  });

  for (const { id, threats = [] } of RULES)
    for (const { does, pattern, needs } of threats)
      it(`hide nothing of ${id}: ${does()}`, () => {
        const samples = samplesOf(pattern).map((text) => ` ${text} `.toLowerCase());
        assert.notDeepEqual(samples, []);
        assert.deepEqual(
          samples.filter((text) => !needs.some((piece) => text.includes(piece))),
          [],
        );
      });
});
