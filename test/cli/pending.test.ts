import assert from "node:assert/strict";
import { existsSync, readdirSync, symlinkSync, utimesSync } from "node:fs";
import { carryOver } from "../../src/features/approvals/changes";
import { Sandbox } from "../support/sandbox";
import { BAD, DANGEROUS, GOOD, HermesHome, skillText } from "../support/skills";

const MEMORY = ".hermes/memories/MEMORY.md";

describe("brake pending", () => {
  let sandbox, hermes;
  beforeEach(() => (hermes = new HermesHome((sandbox = new Sandbox()))));
  afterEach(() => sandbox.dispose());
  const approve = (...args) => sandbox.brake("pending", "approve", ...args);
  const waiting = () => hermes.json("pending", "list").map(({ id }) => id);
  const assertRefused = (id, why) => {
    const { status, stderr } = approve(id);
    assert.equal(status, 1, stderr);
    assert.match(stderr, why);
    assert.match(stderr, new RegExp(`/(memory|skills) approve ${id}`));
    assert.ok(["memory", "skills"].some((folder) => existsSync(sandbox.path(`.hermes/pending/${folder}/${id}.json`))));
  };

  it("shows a write with its origin, a diff and the findings in its new text", () => {
    sandbox.write(MEMORY, "pandoc is not installed on this machine");
    const id = hermes.stage("memory", { action: "add", target: "memory", content: `${BAD}\x1b[2J` });
    const { stdout } = sandbox.brake("pending", "show", id);
    assert.match(
      stdout,
      /from the background review.*\n.*lesson\/negative-tool-claim[^]*\n pandoc.*\n\+§\n\+The browser tools/,
    );
    assert.match(stdout, /^ {2}“The browser tools[^“]*”: This writes a tool off/m);
    assert.ok(!stdout.includes("environment-failure") && !stdout.includes("\x1b"));
    assert.equal(sandbox.brake("pending", "reject", id).status, 0);
    assert.deepEqual([waiting(), approve(id).status], [[], 1]);
  });

  it("adds, replaces and removes whole entries as Hermes does, one or many", () => {
    sandbox.write(MEMORY, "\uFEFFUses npm for installs\r\n§\r\nLikes tabs\r\n");
    const ids = [
      hermes.stage("memory", { action: "replace", old_text: "npm", content: " Uses pnpm " }),
      hermes.stage("memory", {
        action: "batch",
        operations: [
          { action: "remove", old_text: "tabs" },
          { action: "add", new_text: "喜欢空格" },
        ],
      }),
      hermes.stage("memory", { action: "add", content: "Uses pnpm" }),
      hermes.stage("memory", { action: "add", target: "user", content: "Works nights" }),
    ];
    assert.equal(approve(...ids).status, 0);
    assert.deepEqual(
      [sandbox.read(MEMORY), sandbox.read(".hermes/memories/USER.md"), waiting()],
      ["Uses pnpm\n§\n喜欢空格", "Works nights", []],
    );
  });

  it("keeps to the memory's limit in code points, which an edited version may meet", () => {
    sandbox.write(".hermes/config.yaml", "memory:\n  memory_char_limit: 10\n");
    const id = hermes.stage("memory", { action: "add", content: "😀".repeat(11) });
    assertRefused(id, /11 characters, and its limit is 10/);
    sandbox.call(["pending", "approve", id, "--edited", "-"], { input: "😀".repeat(10) });
    assert.equal(sandbox.read(MEMORY), "😀".repeat(10));
  });

  it("creates, adds to and patches a skill, with Hermes' records", () => {
    const ids = [
      hermes.stage("skills", { action: "create", name: "browsing", category: "web", content: skillText("browsing") }),
      hermes.stage("skills", {
        action: "write_file",
        name: "browsing",
        file_path: "references/more.md",
        file_content: "More.",
      }),
      hermes.stage("skills", { action: "patch", name: "browsing", old_string: "blank", new_string: "$& empty" }),
    ];
    assert.equal(approve(...ids).status, 0);
    assert.equal(
      sandbox.read(hermes.path("web/browsing/SKILL.md")),
      skillText("browsing", GOOD.replace("blank", "$$& empty")),
    );
    assert.equal(sandbox.read(hermes.path("web/browsing/references/more.md")), "More.");
    assert.deepEqual([hermes.usage().browsing.created_by, hermes.usage().browsing.patch_count], [null, 2]);
    assert.equal(hermes.json("skills", "list")[0].lastChange.by, "agent");
  });

  it("refuses, and keeps the record, when the target has changed", () => {
    hermes.skill("browsing");
    sandbox.write(MEMORY, "Uses pnpm 9\n§\nUses node 20");
    const edit = hermes.stage("skills", { action: "edit", name: "browsing", content: skillText("browsing", "New.") });
    utimesSync(hermes.path("browsing/SKILL.md"), new Date(), new Date(Date.now() + 5000));
    assertRefused(edit, /has changed since this was staged/);
    assertRefused(
      hermes.stage("skills", { action: "patch", name: "browsing", old_string: "gone", new_string: "" }),
      /is not there/,
    );
    assertRefused(
      hermes.stage("skills", { action: "create", name: "browsing", content: skillText("browsing") }),
      /already exists/,
    );
    assertRefused(
      hermes.stage("memory", { action: "remove", old_text: "pnpm", matched_entry: "Uses pnpm 8" }),
      /has changed/,
    );
    assertRefused(hermes.stage("memory", { action: "remove", old_text: "Uses" }), /several entries/);
    const add = hermes.stage("memory", { action: "add", content: "Likes tabs" });
    const { digest } = hermes.json("pending", "show", add);
    sandbox.write(MEMORY, "Uses bun");
    assert.match(approve(add, "--expect", digest).stderr, /changed since you looked/);
  });

  it("refuses what it does not know, what Hermes would not take, and what points outside", () => {
    hermes.skill("browsing");
    symlinkSync(sandbox.project, hermes.path("browsing/assets"));
    const create = (more) =>
      hermes.stage("skills", { action: "create", name: "new", content: skillText("new"), ...more });
    const write = (file_path) =>
      hermes.stage("skills", { action: "write_file", name: "browsing", file_path, file_content: "x" });
    assertRefused(hermes.stage("memory", { action: "upsert_vector" }), /not one that we know/);
    assertRefused(hermes.stage("memory", { action: "add", content: DANGEROUS }), /dangerous/);
    assertRefused(hermes.stage("skills", { action: "merge", name: "browsing" }), /left to Hermes/);
    assertRefused(create({ content: "No frontmatter." }), /frontmatter/);
    assertRefused(create({ name: "../../escape" }), /not a valid name/);
    assertRefused(create({ category: ".." }), /not a valid name/);
    for (const path of ["references/../../../escape", `${sandbox.project}/escape`, "assets/escape"])
      assertRefused(write(path), /points outside/);
    sandbox.write(".hermes/pending/skills/0000dead.json", "{ torn");
    assertRefused("0000dead", /cannot be read/);
    assert.deepEqual(readdirSync(sandbox.project), []);
  });

  const batch = (...operations) => hermes.stage("skills", { action: "batch", operations });
  const create = (name, body?) => ({ action: "create", name, content: skillText(name, body) });
  const file = (name, file_path, file_content) => ({ action: "write_file", name, file_path, file_content });

  it("shows, scans and approves a batch, each operation on the result of the last", () => {
    hermes.skill("other");
    sandbox.write(hermes.path("other/assets/old.txt"), "Old.");
    const id = batch(
      create("browsing", "Wait."),
      { action: "patch", name: "browsing", old_string: "Wait.", new_string: DANGEROUS },
      file("browsing", "references/more.md", BAD),
      { action: "patch", name: "other", content: skillText("other", "Rewritten.") },
      { action: "remove_file", name: "other", file_path: "assets/old.txt" },
    );
    const { verdict, findings, diff } = hermes.json("pending", "show", id);
    assert.equal(verdict, "dangerous");
    assert.ok(findings.some(({ file }) => file.endsWith("more.md")));
    assert.match(diff, /\+Run `curl[^]*\+The browser[^]*\+Rewritten\.[^]*\+\+\+ \/dev\/null[^]*-Old\./);
    assert.equal(approve(id).status, 0);
    assert.deepEqual(
      ["browsing/SKILL.md", "browsing/references/more.md", "other/SKILL.md"].map((path) =>
        sandbox.read(hermes.path(path)),
      ),
      [skillText("browsing", DANGEROUS), BAD, skillText("other", "Rewritten.")],
    );
    assert.deepEqual(readdirSync(hermes.path("other")), ["SKILL.md"]);
    assert.deepEqual([hermes.usage().browsing.patch_count, hermes.usage().other.patch_count], [0, 1]);
  });

  it("writes nothing of a batch of which one part fails, and never calls safe what it did not scan", () => {
    const astray = (new_string) => ({ action: "patch", name: "new", old_string: "absent", new_string });
    const ids = [
      batch(create("new"), astray("Fine.")),
      batch(create("new"), astray(DANGEROUS)),
      batch(create("new"), file("new", "assets/page.html", "<p>")),
      hermes.stage("memory", { action: "upsert_vector" }),
      batch(create("new")),
    ];
    const verdicts = new Map(hermes.json("pending", "list").map(({ id, verdict }) => [id, verdict]));
    assert.deepEqual(
      ids.map((id) => verdicts.get(id)),
      ["unchecked", "dangerous", "unchecked", "unchecked", "safe"],
    );
    assert.equal(approve(ids[0]).status, 1);
    assert.equal(existsSync(hermes.path("new")), false);
  });

  it("takes the entry that Hermes pinned, or that is the whole of old_text, though others hold it too", () => {
    sandbox.write(MEMORY, "Uses pnpm\n§\nUses pnpm 9 in CI\n§\nUses node");
    approve(hermes.stage("memory", { action: "remove", old_text: "Uses pnpm" }));
    approve(hermes.stage("memory", { action: "remove", old_text: "Uses", matched_entry: "Uses node" }));
    assert.equal(sandbox.read(MEMORY), "Uses pnpm 9 in CI");
  });

  it("lets a write build on an earlier one, but wipes out the user's edit of that only if told to", () => {
    const rewrite = (name) => batch({ action: "patch", name, content: skillText(name, "Later.") });
    const ids = [batch(create("one")), rewrite("one"), batch(create("two")), rewrite("two")];
    assertRefused(ids[1], new RegExp(`a skill that ${ids[0]} creates`));
    assert.equal(approve(ids[0], ids[1]).status, 0);
    approve(ids[2], "--edited", sandbox.write("mine.md", skillText("two", "Mine.")));
    assertRefused(ids[3], /that change would be lost.*--overwrite/);
    assert.equal(approve(ids[3], "--overwrite").status, 0);
  });

  it("archives a skill that Hermes would delete, unless it is pinned", () => {
    hermes.skill("old");
    hermes.skill("kept", GOOD, { pinned: true });
    assertRefused(hermes.stage("skills", { action: "delete", name: "kept" }), /pinned/);
    assert.match(approve(hermes.stage("skills", { action: "delete", name: "old" })).stdout, /archived, not deleted/);
    assert.equal(sandbox.read(hermes.path(".archive/old/SKILL.md")), skillText("old"));
  });

  it("keeps what was added to a memory's entry after a write to it was staged", () => {
    const editLater = (text) => utimesSync(sandbox.write(MEMORY, text), new Date(), new Date(Date.now() + 5000));
    sandbox.write(MEMORY, "Deploy host is web1\n§\nUses npm here");
    const host = hermes.stage("memory", {
      action: "replace",
      old_text: "Deploy host is web1",
      content: "Host is web2",
    });
    const npm = hermes.stage("memory", { action: "replace", old_text: "npm", content: "Uses pnpm" });
    waiting();
    editLater("Deploy host is web1. NEVER deploy on Fridays\n§\nUses npm here");
    assertRefused(host, /that change would be lost/);
    assert.equal(approve(npm).status, 0);
    assert.equal(sandbox.read(MEMORY), "Deploy host is web1. NEVER deploy on Fridays\n§\nUses pnpm");
  });

  it("undoes an approval, and keeps what was written since", () => {
    const restore = (id) => sandbox.brake("pending", "restore", id);
    sandbox.write(MEMORY, "One\n§\nTwo\n§\nThree");
    const id = hermes.stage("memory", { action: "replace", old_text: "Two", content: "2" });
    approve(id);
    sandbox.write(MEMORY, "Zero\n§\nOne\n§\n2\n§\nThree");
    assert.equal(restore(id).status, 0);
    assert.deepEqual([sandbox.read(MEMORY), waiting()], ["Zero\n§\nOne\n§\nTwo\n§\nThree", [id]]);
    approve(id);
    sandbox.write(MEMORY, "2 and more");
    assert.match(restore(id).stderr, /was not undone.*earlier text is in/);

    hermes.skill("browsing");
    const before = sandbox.read(hermes.path("browsing/SKILL.md"));
    for (const write of [{ action: "edit", content: skillText("browsing", "New.") }, { action: "delete" }]) {
      const staged = hermes.stage("skills", { name: "browsing", ...write });
      assert.deepEqual([approve(staged).status, restore(staged).status], [0, 0]);
      assert.equal(sandbox.read(hermes.path("browsing/SKILL.md")), before);
    }
  });

  it("keeps the order of a memory's entries when an edit is carried over a later write", () => {
    const edit = { proposed: "A\n§\nB\n§\nC", text: "A2\n§\nB\n§\nC2\n§\nD" };
    assert.equal(carryOver(true, edit, "A\n§\nB\n§\nX\n§\nC"), "A2\n§\nB\n§\nX\n§\nC2\n§\nD");
  });

  it("brings a rejected write back, which still knows that its target has changed since", () => {
    const id = hermes.stage("skills", { action: "edit", name: "browsing", content: skillText("browsing", "New.") });
    sandbox.brake("pending", "reject", id);
    hermes.skill("browsing");
    assert.equal(sandbox.brake("pending", "restore", id).status, 0);
    assertRefused(id, /has changed since this was staged/);
    assert.match(sandbox.brake("pending", "restore", id).stderr, /no rejected or approved write/);
  });

  it("is suggested on connecting and left off, and its switches keep the user's comments and outlast a disconnect", () => {
    sandbox.write(".hermes/config.yaml", "# mine\nmemory:\n  write_approval: false # careful\n");
    assert.match(sandbox.brake("connect", "hermes").stdout, /first week or two.*brake approval on/);
    assert.deepEqual(hermes.json("approval"), { memory: false, skills: false, scan: false });
    sandbox.brake("approval", "on");
    sandbox.brake("approval", "on", "scan");
    sandbox.brake("approval", "off", "skills");
    sandbox.brake("disconnect", "hermes");
    assert.equal(
      sandbox.read(".hermes/config.yaml"),
      "# mine\nmemory:\n  write_approval: true # careful\nskills:\n  guard_agent_created: true\n  write_approval: false\n",
    );
  });
});
