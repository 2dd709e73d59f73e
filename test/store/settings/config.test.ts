import assert from "node:assert/strict";
import fc from "fast-check";
import { DEFAULT_CONFIG, parseConfig } from "../../../src/store/settings/config";
import { configSchema } from "../../../src/store/settings/config-schema";

describe("config.json", () => {
  it("is read as people save it", () => {
    for (const text of ['{\r\n"limit": 4\r\n}', '/* mine */ { "limit": 4, }', '{\n\t"limit": "4"\n}']) {
      assert.deepEqual(parseConfig(text), { config: { ...DEFAULT_CONFIG, limit: 4 }, problems: [] });
    }
    for (const text of ["", " \n", "// nothing yet"]) assert.deepEqual(parseConfig(text).problems, []);
  });

  it("takes a number as people type it, and a choice with capitals", () => {
    const dollarsOf = (dollars) =>
      parseConfig(JSON.stringify({ budget: { day: { dollars } } })).config.budget.day.dollars;
    assert.deepEqual(["8", "$8", " $ 8.50", "1,000"].map(dollarsOf), [8, 8, 8.5, 1000]);
    assert.deepEqual(["8,5", "0,500", "", "0x10", "8 a day"].map(dollarsOf).filter(Boolean), []);
    assert.equal(parseConfig('{ "preset": "Strict" }').config.preset, "strict");
    assert.equal(parseConfig('{ "preset": "ｓｔｒｉｃｔ" }').config.preset, "strict");
  });

  it("names each mistake with its line", () => {
    const { config, problems } = parseConfig('{\n"limit": 0,\n"limt": 4,\n"enabled": "no",\n"exhausted": 6.5\n}');
    assert.deepEqual([config, problems.map(({ line }) => line)], [DEFAULT_CONFIG, [2, 3, 4, 5]]);
    assert.match(parseConfig('{\n"limit": 4\n"exhausted": 8}').problems[0].message, /comma expected/);
    assert.match(parseConfig("```json\n{}\n```").problems[0].message, /invalid symbol "```json"/);
    assert.match(parseConfig('{ "a": hunter2 }').problems[0].message, /\(invalid symbol\)/);
  });

  it("never yields a value of the wrong type", () => {
    const settings = fc.dictionary(
      fc.constantFrom(...Object.keys(DEFAULT_CONFIG), "__proto__", "toString"),
      fc.jsonValue(),
    );
    const texts = fc.oneof(
      fc.string(),
      settings.map((value) => JSON.stringify(value)),
    );
    const types = (config) => Object.entries(config).map(([key, value]) => [key, typeof value]);
    fc.assert(
      fc.property(texts, (text) => assert.deepEqual(types(parseConfig(text).config), types(DEFAULT_CONFIG))),
      { seed: 1 },
    );
  });

  it("has a schema whose every default is accepted", () => {
    const { $schema, ...settings } = JSON.parse(configSchema()).properties;
    const defaults = Object.fromEntries(Object.entries(settings).map(([key, setting]) => [key, setting.default]));
    assert.deepEqual(parseConfig(JSON.stringify({ ...defaults, $schema })), { config: DEFAULT_CONFIG, problems: [] });
  });
});
