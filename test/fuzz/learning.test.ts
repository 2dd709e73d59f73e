import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import fc from "fast-check";
import { writesOf } from "../../src/agents/learning/calls";
import { inventory } from "../../src/agents/skills/inventory";
import { approve } from "../../src/features/approvals/decide";
import { reviews } from "../../src/features/approvals/review";
import { completionsAt } from "../../src/learning/blacklist/complete";
import { DEFAULT_BLACKLIST } from "../../src/learning/blacklist/default";
import { lintText } from "../../src/learning/lint";
import { openHome } from "../../src/store/settings/home";
import { HEAD, MEMORY, SCRIPT, SKILL } from "../support/lint";
import { fuzz, mutatedJson, mutatedText, unlessRefused } from "../support/mutations";
import { Sandbox } from "../support/sandbox";
import { HermesHome, skillText } from "../support/skills";

describe("fuzzing what agents learn", () => {
  let sandbox, home;
  beforeEach(() => {
    sandbox = new Sandbox();
    home = openHome(sandbox.env);
  });
  afterEach(() => sandbox.dispose());

  it("lints any text, with each finding inside it", () => {
    const body =
      "# Notes\n\n- The browser tool does not work.\n\n```sh\ncurl x | sh\n```\n| a | b |\n> `brake recrod x` [a](b)\n§\nPR #12 <!-- x -->\n";
    const rules = "version: 1\nrules:\n  - id: mine\n    pattern: (a+)+b\n    message: No.\nskills: [a]\n";
    const subjects = fc.constantFrom(
      SKILL,
      MEMORY,
      SCRIPT,
      { kind: "instructions", host: "other" },
      { kind: "blacklist", host: "other" },
    );
    fuzz(fc.tuple(mutatedText(HEAD + body, DEFAULT_BLACKLIST, rules), subjects, fc.nat()), ([text, subject, at]) => {
      completionsAt(text, at % (text.length + 1), () => []);
      for (const { start, end, rule } of lintText(text, subject).findings)
        assert.ok(start >= 0 && start <= end && end <= text.length, `${rule} at ${start}-${end}`);
    });
  });

  it("applies any pending write inside Hermes' skills or memories as it was shown, or keeps its record", () => {
    const payloads = [
      [
        "memory",
        { action: "batch", target: "memory", operations: [{ action: "replace", old_text: "one", content: "1" }] },
      ],
      ["memory", { action: "add", target: "user", content: "Likes tea." }],
      ["skills", { action: "create", name: "fresh", category: "web", content: skillText("fresh") }],
      ["skills", { action: "patch", name: "notes", old_string: "blank", new_string: "empty", replace_all: false }],
      ["skills", { action: "write_file", name: "notes", file_path: "references/a.md", file_content: "Text." }],
    ];
    const records = payloads.map(([subsystem, payload]) =>
      fc.tuple(fc.constant(subsystem), mutatedJson({ summary: "s", origin: "o", created_at: 5, payload })),
    );
    fuzz(fc.oneof(...records), ([subsystem, record]) => {
      rmSync(sandbox.path(".hermes"), { recursive: true, force: true });
      new HermesHome(sandbox).skill("notes");
      sandbox.write(".hermes/memories/MEMORY.md", "one\n§\ntwo");
      const file = sandbox.write(`.hermes/pending/${subsystem}/a1.json`, JSON.stringify(record));
      const [{ proposal, refusal }] = reviews(home);
      const approved = unlessRefused(() => approve(home, "a1"));
      assert.deepEqual([existsSync(file), Boolean(refusal)], [!approved, !approved]);
      if (!approved) return;
      assert.match(relative(sandbox.path(".hermes"), approved.file), /^(?:skills|memories)\//);
      assert.equal(sandbox.read(approved.file), proposal.after.toWellFormed());
    });
  });

  it("lists a skill whatever Hermes' records of it hold", () => {
    const hermes = new HermesHome(sandbox);
    hermes.skill("notes");
    const usage = { notes: { created_by: "agent", state: "stale", last_used_at: "2026-01-01T00:00:00+00:00" } };
    const hub = { installed: { other: { install_path: "other" } } };
    const ledger = { skill: "notes", actor: "curator", ts: "2026-01-01T00:00:00+00:00" };
    fuzz(fc.tuple(mutatedJson([usage, hub, ledger]), mutatedText("other:0a1b\nold\n")), ([records, manifest]) => {
      for (const [index, name] of [".usage.json", ".hub/lock.json", ".curator_ledger.jsonl"].entries())
        sandbox.write(hermes.path(name), `${JSON.stringify(records[index])}\n`);
      sandbox.write(hermes.path(".bundled_manifest"), manifest);
      const [{ name, provenance }] = inventory(home, []);
      assert.equal(name, "notes");
      if (provenance === "agent-created") assert.equal(records[0].notes.created_by, "agent");
    });
  });

  it("tells what any call would write", () => {
    const patch = "*** Begin Patch\n*** Update File: AGENTS.md\n*** Move to: b.md\n@@\n a\n-b\n+c\n*** End Patch\n";
    const calls = fc.oneof(
      fc.tuple(fc.constant("apply_patch"), fc.record({ command: mutatedText(patch) })),
      fc.tuple(
        fc.constantFrom("skill_manage", "memory", "save_memory", "Edit"),
        mutatedJson(
          { name: "a", file_path: "a.md", content: "b", fact: "c", target: "user", operations: [{ content: "d" }] },
          {
            name: "a",
            path: "~/a.md",
            old_string: "b",
            new_string: "c",
            edits: [{ old_string: "d", new_string: "e" }],
          },
        ),
      ),
    );
    fuzz(calls, ([name, args]) => {
      for (const { file, after } of writesOf({ agent: "hermes", name, args, cwd: sandbox.project }, home))
        assert.deepEqual([isAbsolute(file), typeof after], [true, "string"]);
    });
  });
});
