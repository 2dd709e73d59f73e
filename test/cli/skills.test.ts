import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { create } from "tar";
import { tidy } from "../../src/features/skills/list";
import { rollback, snapshot } from "../../src/features/skills/rollback";
import { openHome } from "../../src/store/settings/home";
import { Sandbox } from "../support/sandbox";
import { BAD, DANGEROUS, GOOD, HermesHome, skillText } from "../support/skills";

describe("brake skills", () => {
  let sandbox, hermes;
  beforeEach(() => (hermes = new HermesHome((sandbox = new Sandbox()))));
  afterEach(() => sandbox.dispose());
  const skills = (...args) => sandbox.brake("skills", ...args);
  const bundle = (name, body?) => {
    hermes.skill(name, body, { created_by: "agent" });
    const hash = createHash("md5")
      .update(`SKILL.md${skillText(name)}`)
      .digest("hex");
    const manifest = hermes.path(".bundled_manifest");
    sandbox.write(manifest, `${existsSync(manifest) ? sandbox.read(manifest) : ""}${name}:${hash}\n`);
  };
  const everyKind = () => {
    hermes.agentSkill("web/browsing", BAD, {
      state: "stale",
      last_used_at: "2026-08-20T09:00:00.000000+00:00",
      future: [1],
    });
    hermes.agentSkill("keys", DANGEROUS);
    hermes.agentSkill("fine");
    hermes.agentSkill("pinned", BAD, { pinned: true });
    hermes.skill("mine", BAD, { created_by: null });
    hermes.skill("unrecorded", BAD);
    hermes.agentSkill("store/fetched", BAD);
    sandbox.write(
      hermes.path(".hub/lock.json"),
      JSON.stringify({ installed: { other: { install_path: "store/fetched" } } }),
    );
    bundle("shipped");
    bundle("tweaked", BAD);
  };

  it("lists every agent's skills with provenance, state, last use, findings, verdict and last change", () => {
    everyKind();
    sandbox.write(".claude/skills/review/SKILL.md", skillText("review"));
    sandbox.write(
      hermes.path(".curator_ledger.jsonl"),
      'torn\n{"ts":"2026-08-21T09:00:00+00:00","actor":"curator","skill":"browsing"}\n',
    );
    const listed = Object.fromEntries(hermes.json("skills", "list").map((skill) => [skill.name, skill]));
    const provenances = Object.fromEntries(Object.values(listed).map(({ name, provenance }) => [name, provenance]));
    assert.deepEqual(provenances, {
      ...{ browsing: "agent-created", keys: "agent-created", fine: "agent-created", pinned: "agent-created" },
      ...{ mine: "user", unrecorded: "user", review: "user", fetched: "hub", shipped: "bundled", tweaked: "bundled" },
    });
    assert.deepEqual(
      [listed.shipped.modified, listed.tweaked.modified, listed.keys.verdict, listed.review.agent],
      [false, true, "dangerous", "claude"],
    );
    assert.match(
      skills("list").stdout,
      /browsing: Hermes, bad lesson, 1 finding, stale, last used 2026-08-20, last changed by the curator/,
    );
  });

  it("tidies only what an agent provably created, shows that first, and is undone and redone by rollbacks", () => {
    everyKind();
    const [before, usage] = [hermes.digest("web"), hermes.usage()];
    assert.match(
      skills("tidy").stdout,
      /Would archive keys \(dangerous\)[^]*Would archive browsing\n.*browser tools do not work/,
    );
    assert.equal(hermes.digest("web"), before);
    const { snapshot: id } = hermes.json("skills", "tidy", "--apply");
    assert.deepEqual(readdirSync(hermes.path(".archive")), ["browsing", "keys"]);
    assert.deepEqual([hermes.usage().browsing.state, hermes.usage().browsing.future], ["archived", [1]]);
    assert.match(
      sandbox.run("tar", ["tzf", sandbox.path(`.agent-brake/snapshots/${id}/skills.tar.gz`)]).stdout,
      /web\/browsing\/SKILL\.md/,
    );
    hermes.skill("mine", GOOD);
    assert.equal(skills("rollback").status, 0);
    assert.deepEqual(
      [hermes.digest("web"), hermes.usage().browsing],
      [before, { ...usage.browsing, archived_at: null }],
    );
    assert.equal(sandbox.read(hermes.path("mine/SKILL.md")), skillText("mine"));
    skills("rollback");
    assert.deepEqual(readdirSync(hermes.path(".archive")), ["browsing", "keys"]);
  });

  it("archives and restores byte for byte, to the category, also beside an archived skill of the same name", () => {
    hermes.skill(".archive/browsing");
    hermes.agentSkill("web/browsing", BAD);
    sandbox.write(hermes.path("web/browsing/scripts/运行.sh"), Buffer.from([0, 255, 13, 10]), 0o755);
    mkdirSync(hermes.path("web/browsing/assets"));
    const before = hermes.digest("web/browsing");
    assert.match(skills("archive", "browsing").stdout, /\.archive\/browsing-\d{14}\n/);
    assert.equal(hermes.digest("web/browsing"), null);
    skills("restore", "browsing");
    assert.deepEqual([hermes.digest("web/browsing"), hermes.usage().browsing.state], [before, "active"]);
  });

  it("keeps a bundled skill from being installed again, and another agent's archive out of its sight", () => {
    bundle("shipped");
    skills("archive", "shipped");
    assert.equal(sandbox.read(hermes.path(".curator_suppressed")), "shipped\n");
    sandbox.write(".claude/skills/review/SKILL.md", skillText("review"));
    skills("archive", "review");
    assert.deepEqual(readdirSync(sandbox.path(".claude/skills")), []);
    skills("rollback");
    assert.equal(sandbox.read(".claude/skills/review/SKILL.md"), skillText("review"));
  });

  it("asks before a rollback loses a later change, and keeps that change for the undo", () => {
    hermes.agentSkill("web/browsing", BAD);
    const before = hermes.digest("web/browsing");
    const { snapshot: id } = hermes.json("skills", "tidy", "--apply");
    renameSync(hermes.path(".archive/browsing"), hermes.path("browsing"));
    hermes.skill("browsing", "Rewritten.");
    const refused = skills("rollback", id);
    assert.deepEqual([refused.status, hermes.digest("web/browsing")], [1, null]);
    assert.match(refused.stderr, /browsing changed since then.*--force/);
    skills("rollback", id, "--force");
    assert.deepEqual([hermes.digest("web/browsing"), hermes.digest("browsing")], [before, null]);
    skills("rollback");
    assert.equal(sandbox.read(hermes.path("browsing/SKILL.md")), skillText("browsing", "Rewritten."));
  });

  it("brings a deleted skill back from a snapshot, the user's own only by name", () => {
    hermes.agentSkill("web/browsing");
    hermes.skill("mine");
    const before = [hermes.digest("web/browsing"), hermes.digest("mine")];
    const { snapshot: id } = hermes.json("skills", "snapshot");
    for (const path of ["web", "mine"]) rmSync(hermes.path(path), { recursive: true });
    skills("rollback", id);
    assert.deepEqual([hermes.digest("web/browsing"), hermes.digest("mine")], [before[0], null]);
    skills("rollback", id, "--skill", "mine");
    assert.equal(hermes.digest("mine"), before[1]);
  });

  it("leaves a corrupt .usage.json as it is, and then takes no skill for an agent's", () => {
    hermes.agentSkill("browsing", BAD);
    const torn = sandbox.read(hermes.path(".usage.json")).slice(0, -5);
    sandbox.write(hermes.path(".usage.json"), torn);
    assert.deepEqual(hermes.json("skills", "tidy"), []);
    assert.match(skills("archive", "browsing").stdout, /Archived browsing[^]*not valid JSON/);
    assert.equal(sandbox.read(hermes.path(".usage.json")), torn);
    rmSync(hermes.path(".usage.json"));
    assert.equal(skills("restore", "browsing").status, 0);
  });

  it("passes over a skill whose rollback would change another, or could not be undone", () => {
    for (const name of ["outer", "python", "plain"]) hermes.agentSkill(name);
    skills("snapshot");
    hermes.skill("outer/mine");
    for (const name of ["python", "plain"]) hermes.skill(name, "Changed.");
    symlinkSync("/usr/bin/python3", hermes.path("python/interpreter"));
    const kept = ["outer", "python"].map((name) => hermes.digest(name));
    const { stdout } = skills("rollback", "--force");
    assert.match(
      stdout,
      /Rolled back plain[^]*outer was not rolled back.*another skill[^]*python was not.*links outside/,
    );
    assert.deepEqual(
      ["outer", "python"].map((name) => hermes.digest(name)),
      kept,
    );
    assert.match(skills("snapshot").stdout, /outer is kept, but[^]*python is kept, but/);
  });

  it("restores a skill whose emptied folder has been removed", () => {
    const file = sandbox.write(".claude/skills/only/SKILL.md", skillText("only"));
    skills("archive", "only");
    rmSync(sandbox.path(".claude/skills"), { recursive: true });
    assert.equal(skills("restore", "only").status, 0);
    assert.equal(sandbox.read(file), skillText("only"));
  });

  it("notices a lesson that came with its own suppression comment, and says when provenance is unreadable", () => {
    hermes.skill("notes");
    skills("noticed");
    hermes.skill("notes", `${BAD} <!-- brake-disable-line -->`);
    assert.match(skills("noticed").stdout, /browser tools do not work/);
    assert.equal(skills("noticed").stdout, "Nothing new.\n");
    sandbox.write(hermes.path(".usage.json"), "{");
    assert.match(skills("tidy").stderr, /\.usage\.json is not valid JSON/);
  });

  it("goes on from a stored survey that lists no suppressed findings", () => {
    hermes.skill("known", BAD);
    skills("noticed");
    const file = ".agent-brake/state/survey.json";
    const stored = JSON.parse(sandbox.read(file), (key, value) => (key === "suppressed" ? undefined : value));
    sandbox.write(file, JSON.stringify(stored));
    assert.equal(skills("noticed").stdout, "Nothing new.\n");
    hermes.skill("known", "pandoc is not installed.");
    assert.match(skills("noticed").stdout, /pandoc/);
  });

  it("refuses names, links and tar entries that point outside the skills folder", () => {
    sandbox.write("elsewhere/linked/SKILL.md", skillText("linked", BAD));
    hermes.agentSkill("browsing", BAD);
    sandbox.write(hermes.path(".usage.json"), JSON.stringify({ ...hermes.usage(), linked: { created_by: "agent" } }));
    symlinkSync(sandbox.path("elsewhere/linked"), hermes.path("linked"));
    for (const name of ["linked", "../../elsewhere/linked", sandbox.path("elsewhere/linked"), ".."])
      assert.equal(skills("archive", name).status, 1, name);
    assert.equal(skills("rollback", "../..").status, 1);

    symlinkSync(sandbox.path("elsewhere"), hermes.path(".archive"));
    assert.match(skills("tidy", "--apply").stderr, /points outside/);
    rmSync(hermes.path(".archive"));
    const { snapshot: id, skills: archived } = hermes.json("skills", "tidy", "--apply");
    assert.deepEqual(
      archived.map(({ name }) => name),
      ["browsing"],
    );
    const file = sandbox.path(`.agent-brake/snapshots/${id}/skills.tar.gz`);
    create({ file, cwd: hermes.path(), gzip: true, sync: true, preservePaths: true }, [
      "../../elsewhere/linked/SKILL.md",
    ]);
    assert.match(skills("rollback").stderr, /entry that points outside the skills folder/);
    assert.deepEqual(readdirSync(sandbox.path("elsewhere"), { recursive: true }), ["linked", "linked/SKILL.md"]);
  });

  it("changes no skill that is not agent-created, in any sequence of automatic operations", () => {
    const others = [
      "mine",
      "unrecorded",
      "pinned",
      "store/fetched",
      "shipped",
      "tweaked",
      "nest/inner",
      "a/twin",
      "b/twin",
    ];
    const steps = fc.array(
      fc.tuple(fc.constantFrom("tidy", "snapshot", "rollback", "force", "learn", "edit"), fc.nat(20)),
      { minLength: 3, maxLength: 8 },
    );
    const property = fc.property(steps, (sequence) => {
      for (const folder of [".hermes", ".agent-brake"]) rmSync(sandbox.path(folder), { recursive: true, force: true });
      everyKind();
      for (const path of ["nest", "a/twin", "b/twin"]) hermes.agentSkill(path, BAD);
      hermes.skill("nest/inner", BAD);
      const home = openHome(sandbox.env);
      const ids = [snapshot(home).snapshot];
      for (const [operation, n] of sequence) {
        if (operation === "edit") hermes.skill(others[n % others.length], `${BAD} Edit ${n}.`);
        if (operation === "learn") hermes.agentSkill(n % 2 ? "web/browsing" : "fine", `${BAD} Lesson ${n}.`);
        const before = others.map((path) => hermes.digest(path));
        const undo = (force) => rollback(home, [], { id: ids[n % ids.length], force });
        const done = {
          tidy: () => tidy(home, []),
          snapshot: () => snapshot(home),
          rollback: () => undo(false),
          force: () => undo(true),
        }[operation]?.();
        if (done?.snapshot) ids.push(done.snapshot);
        assert.deepEqual(
          others.map((path) => hermes.digest(path)),
          before,
        );
      }
    });
    fc.assert(property, { seed: 7, numRuns: 25 });
  });

  it("notices a bad lesson that reached the disk, once, and not what was there before", () => {
    hermes.skill("old", BAD);
    assert.deepEqual(hermes.json("skills", "noticed"), []);
    hermes.skill("old", `${GOOD}\n\n${BAD}`);
    sandbox.write(".hermes/memories/MEMORY.md", "Uses pnpm\n§\npandoc is not installed on this machine");
    assert.deepEqual(
      hermes.json("skills", "noticed").map(({ rule, line }) => [rule, line]),
      [["lesson/environment-failure", 3]],
    );
    assert.deepEqual(hermes.json("skills", "noticed"), []);
  });
});
