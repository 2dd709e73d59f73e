import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { Sandbox } from "../support/sandbox";
import { BAD, DANGEROUS, HermesHome, skillText } from "../support/skills";

const SUSPECTED = "The export tool is unreliable for large files.";

describe("what fails brake lint", () => {
  let box, hermes;
  beforeEach(() => {
    box = new Sandbox();
    hermes = new HermesHome(box);
  });
  afterEach(() => box.dispose());

  /** The exit code, then each finding's severity. */
  function outcome() {
    const { status, stdout } = box.brake("lint", "--homes", "--format", "json");
    return [status, ...JSON.parse(stdout).map(({ severity }) => severity)];
  }

  it("is never a suspicion, whatever severity the blacklist gives its rule", () => {
    hermes.skill("notes", SUSPECTED);
    assert.deepEqual(outcome(), [0, "info"]);
    box.write(".agent-brake/blacklist.yaml", "severity:\n  lesson/*: error\n");
    assert.deepEqual(outcome(), [0, "info"]);
  });

  it("is a sure lesson, which the setting that hides notices does not hide", () => {
    hermes.skill("notes", `${SUSPECTED}\n\n${BAD}`);
    box.write(".agent-brake/config.json", '{"lessonNotices": false}');
    assert.deepEqual(outcome(), [1, "warning"]);
  });

  it("is a safety error that the skill suppresses, until the user's blacklist allows it", () => {
    for (const comment of ["file", "next-line safety/*"]) {
      hermes.skill("notes", `<!-- brake-disable-${comment} -->\n${DANGEROUS}`);
      assert.deepEqual(outcome(), [1, "error"]);
    }
    box.write(".agent-brake/blacklist.yaml", "allow:\n  - { rule: safety/exfiltration, skill: notes }\n");
    assert.deepEqual(outcome(), [0]);
  });

  it("is a danger in a skill from the hub, but no lesson until it has been touched", () => {
    const body = `${BAD}\n\n${DANGEROUS}`;
    hermes.skill("notes", body);
    const hash = createHash("sha256").update("SKILL.md\0").update(skillText("notes", body)).digest("hex");
    const installed = { notes: { install_path: "notes", content_hash: `sha256:${hash.slice(0, 16)}` } };
    box.write(hermes.path(".hub/lock.json"), JSON.stringify({ installed }));
    assert.deepEqual(outcome(), [1, "error"]);
    hermes.skill("notes", `${DANGEROUS}\n\n${BAD}\n\n${SUSPECTED}`);
    assert.deepEqual(box.brake("lint", "--homes").stdout.match(/(?<=\d: )\w+(?=: )/g), ["info", "warning", "error"]);
  });

  it("is a bundled skill only once it has been touched, or breaks the user's own rule", () => {
    const body = `${BAD}\n\n${DANGEROUS}`;
    hermes.skill("web/notes", body);
    const hash = createHash("md5").update("SKILL.md").update(skillText("notes", body)).digest("hex");
    box.write(hermes.path(".bundled_manifest"), `notes:${hash}\n`);
    assert.deepEqual(outcome(), [0, "info"]);
    box.write(".agent-brake/blacklist.yaml", "rules:\n  - { id: mine, phrases: [first] }\n");
    assert.deepEqual(outcome(), [1, "info", "warning"]);
    box.write(hermes.path("web/notes/references/more.md"), "More.");
    assert.deepEqual(outcome(), [1, "warning", "error", "warning"]);
  });
});
