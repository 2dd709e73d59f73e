import assert from "node:assert/strict";
import { parseBlacklist } from "../../../src/learning/blacklist/parse";
import { sentenceAround } from "../../../src/learning/claims/quote";
import { markAt } from "../../../src/text/mark";

describe("the sentence of a claim", () => {
  const sentence = "pandoc is not installed";
  const file = { text: `---\nname: reports\n---\n${sentence}.\n`, subject: { kind: "skill", skill: "folder" } };
  const claim = { says: "missing", names: ["pandoc"], scope: [], mark: markAt(file.text, file.text.indexOf(sentence)) };
  const allowing = (skill) => parseBlacklist(`allow:\n  - skill: ${skill}\n`).blacklist;

  it("is left out where the user allows its skill, by either name", () => {
    assert.equal(sentenceAround(file, claim, allowing("other")), sentence);
    assert.equal(sentenceAround(file, claim, allowing("folder")), undefined);
    assert.equal(sentenceAround(file, claim, allowing("reports")), undefined);
  });
});
