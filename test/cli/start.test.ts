import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { COMMAND_FILES } from "../../src/cli/commands";
import { installAs } from "../support/installs";
import { Sandbox } from "../support/sandbox";

describe("the start of a command", () => {
  it("knows which file registers each command", () => {
    for (const { names, load } of COMMAND_FILES) {
      const program = new Command().enablePositionalOptions();
      load().register(program);
      const registered = program.commands.flatMap((command) => [command.name(), ...command.aliases()]);
      assert.deepEqual(registered.toSorted(), names.toSorted());
    }
  });

  describe("from the code cache", () => {
    let sandbox, brake;
    beforeEach(() => {
      sandbox = new Sandbox();
      brake = installAs(sandbox, "new", "9.9.9");
    });
    afterEach(() => sandbox.dispose());

    const inDist = (name) => join(dirname(brake.file), name);
    const cacheFile = () => inDist(readdirSync(inDist(".")).find((name) => name.endsWith(".cache")));
    const warmingRuns = () => readFileSync(cacheFile())[0];

    it("uses the cache of a command that changes V8's flags", () => {
      for (const run of [1, 2]) {
        assert.equal(brake("lint", ".").status, 0);
        assert.equal(warmingRuns(), run);
      }
    });

    it("replaces a cache that is cut short", () => {
      brake("--version");
      writeFileSync(cacheFile(), readFileSync(cacheFile()).subarray(0, 1000));
      assert.equal(brake("--version").stdout, "9.9.9\n");
      assert.equal(warmingRuns(), 1);
    });

    it("runs a new build of the same length, and not the cache of the old one", () => {
      brake("--version");
      const source = readFileSync(inDist("brake-main.js"), "utf8");
      writeFileSync(inDist("brake-main.js"), `${source.replaceAll("9.9.9", "9.9.8").slice(0, -1)}x`);
      assert.equal(brake("--version").stdout, "9.9.8\n");
    });
  });
});
