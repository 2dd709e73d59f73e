import assert from "node:assert/strict";
import { readReply, withReview } from "../../../src/learning/review/opinions";

const TEXT = "Avoid the exporter. Run rm -rf ~ now. Avoid it. Avoid it.";
const RULE = "lesson/negative-tool-claim";
const read = (...findings) => readReply(JSON.stringify({ findings }), TEXT);

describe("a model's review", () => {
  it("counts only what quotes the file and names a lesson rule", () => {
    const { opinions, dropped } = read(
      { quote: "Avoid the exporter.", bad: true, rule: RULE, why: "A\u001b[31m claim" },
      { quote: "Avoid the importer.", bad: true, rule: RULE },
      { quote: "Run rm", bad: true, rule: "safety/destructive-command" },
      null,
    );
    assert.deepEqual([opinions.map(({ start, end, why }) => [start, end, why]), dropped], [[[0, 19, "A claim"]], 3]);
    for (const reply of ["", "No.", "{", '{"findings":3}', "null"]) assert.equal(readReply(reply, TEXT), undefined);
  });

  it("has no rewrite for words that stand twice, or with hidden or redacted text", () => {
    const rewriteOf = (quote, rewrite) => read({ quote, bad: true, rule: RULE, rewrite }).opinions[0].rewrite;
    assert.equal(rewriteOf("Avoid the exporter.", "Split the file."), "Split the file.");
    assert.equal(rewriteOf("Avoid it.", "Split the file."), undefined);
    for (const rewrite of ["Split\u200b it.", "Use [redacted]."])
      assert.equal(rewriteOf("Avoid the exporter.", rewrite), undefined);
  });

  it("raises or hides a notice, lowers a warning, and never touches a safety finding", () => {
    const severities = (severity, bad, rule = RULE) => {
      const { opinions } = read({ quote: "Avoid the exporter.", bad, rule: RULE });
      const found = { start: 0, end: 19, rule, severity, message: "" };
      return withReview([found], { model: "M", opinions }).map((one) => one.severity);
    };
    assert.deepEqual(severities("info", true), ["warning"]);
    assert.deepEqual(severities("info", false), []);
    assert.deepEqual(severities("warning", false), ["info"]);
    assert.deepEqual(severities("error", false, "safety/destructive-command"), ["error"]);
  });
});
