import assert from "node:assert/strict";
import { plainOf, sourceSpan } from "../../../src/learning/markdown/plain";

describe("plain text", () => {
  const source = "> The **big**  café\r\n> tool 錯\n> 誤，done";
  const plain = plainOf(source, { start: 2, end: source.length });

  it("is one line, without emphasis, in simplified characters", () => {
    assert.equal(plain.text, "The big café tool 错误,done");
  });

  it("leads back to the source", () => {
    const written = (words) => {
      const at = plain.text.indexOf(words);
      const { start, end } = sourceSpan(plain, { start: at, end: at + words.length });
      return source.slice(start, end);
    };
    assert.deepEqual(["The", "big", "café tool", "错误,", "done"].map(written), [
      "The",
      "big",
      "café\r\n> tool",
      "錯\n> 誤，",
      "done",
    ]);
  });
});
