import assert from "node:assert/strict";
import { join } from "node:path";
import { Linter } from "eslint";
import { parser } from "typescript-eslint";

describe("the linter's rules on imports", () => {
  /** The messages for a file of the source, if it held only this line. */
  async function objections(file, line) {
    const { importRules } = await import("../scripts/lib/import-rules.mjs");
    const rules = { "imports/direction": 2, "imports/no-circle": 2 };
    const config = { files: ["**/*.ts"], languageOptions: { parser }, plugins: { imports: importRules }, rules };
    return new Linter().verify(line, config, join(__dirname, "../src", file)).map(({ message }) => message);
  }

  it("find a circle, though only types close it", async () => {
    const circle = "This import closes a circle: brake/budget/prices.ts → brake/budget/spend.ts.";
    for (const line of ['import type { OwnPrices } from "./prices";', 'type Prices = typeof import("./prices");'])
      assert.deepEqual(await objections("brake/budget/spend.ts", line), [circle], line);
    assert.deepEqual(await objections("brake/budget/prices.ts", 'import type { Rates } from "./spend";'), []);
  });

  it("find an import that runs the wrong way", async () => {
    assert.deepEqual(await objections("text/tags.ts", 'import type { Call } from "../brake/call";'), [
      "Imports run one way: text comes before brake.",
    ]);
  });
});
