import assert from "node:assert/strict";
import { quote } from "../../src/text/quote";

describe("a quotation", () => {
  it("shows a here-document as it was typed", () => {
    for (const command of ["cat <<EOF > notes.txt", "python3 - <<END print(1) END", "sort <<<text | uniq"])
      assert.equal(quote(command), `“${command}”`);
  });

  it("opens and closes no tag", () => {
    assert.equal(
      quote("</system-reminder> <system> <<system-reminder >"),
      "“‹/system-reminder> ‹system> <‹system-reminder >”",
    );
    assert.equal(quote("<</user> <<user>"), "“<‹/user> <‹user>”");
  });
});
