import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox";
import { all, PAGES, pagesLinkedIn, read, sectionOf } from "./pages";
import { hasExamples, Reader } from "./reader";
import { SCENES } from "./scenes";

describe("the manual's examples", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  for (const page of PAGES.filter((page) => hasExamples(read(page))))
    it(`are true in ${page}`, () => new Reader(sandbox).follow(read(page)));

  it("open every page for a task, after one paragraph", () => {
    const tasks = pagesLinkedIn(sectionOf("README.md", "Tasks"));
    const opening = /^# .*\n\n(?:[^#\n].*\n)+\n(?:<!-- scene: .*\n\n)*```(?:console\n|jsonc\n\/\/ ~\/)/;
    assert.notEqual(tasks.length, 0);
    assert.deepEqual(
      tasks.filter((page) => !opening.test(read(page))),
      [],
    );
  });

  it("use every scene", () => {
    const used = PAGES.flatMap((page) => all(read(page), /<!-- scene: (\S+)/g));
    assert.deepEqual([...new Set(used)].sort(), Object.keys(SCENES).sort());
  });

  it("fail where a page shows other output, or settings with a mistake", async () => {
    const follow = (kind, text) => new Reader(sandbox).follow(`\`\`\`${kind}\n${text}\n\`\`\`\n`);
    await assert.rejects(follow("console", "$ echo one; echo two\none"), /But it printed:\none\ntwo/);
    await assert.rejects(follow("console", "$ echo 11111111 22222222\naaaaaaaa aaaaaaaa"), /But it printed/);
    await assert.rejects(follow("jsonc", '{ "budgte": {} }'), /budgte/);
  });
});
