import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PathWatcher } from "../../../src/system/disk/path-watcher";

describe("a path watcher", () => {
  let dir, watcher, onLook;
  beforeEach(() => (dir = mkdtempSync(join(tmpdir(), "watched-"))));
  afterEach(() => {
    watcher.close();
    rmSync(dir, { recursive: true });
  });

  function watch(path, onChange?) {
    onLook = () => undefined;
    watcher = new PathWatcher(
      () => [path],
      () => onLook(),
      { settleMs: 0, onChange },
    );
    watcher.renew();
  }

  function lookAfter(change) {
    const looked = new Promise((resolve) => (onLook = resolve));
    change();
    return looked;
  }

  it("looks each time that a file appears, is replaced or is changed", async () => {
    const file = join(dir, "new", "config.json");
    watch(file);
    await lookAfter(() => mkdirSync(join(dir, "new")));
    await lookAfter(() => writeFileSync(file, "1"));
    writeFileSync(`${file}.tmp`, "2");
    await lookAfter(() => renameSync(`${file}.tmp`, file));
    await lookAfter(() => writeFileSync(file, "3"));
  });

  it("names the entries that change in a folder, even after it was made anew", async () => {
    const folder = join(dir, "sessions");
    const entries = new Set();
    mkdirSync(folder);
    watch(folder, (_, entry) => entries.add(entry));
    await lookAfter(() => {
      rmSync(folder, { recursive: true });
      mkdirSync(folder);
    });
    await lookAfter(() => writeFileSync(join(folder, "a.jsonl"), ""));
    assert.deepEqual([...entries], [undefined, "a.jsonl"]);
  });
});
