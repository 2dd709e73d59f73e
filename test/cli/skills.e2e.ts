import assert from "node:assert/strict";
import { archive } from "../../src/features/skills/archive";
import { rollback } from "../../src/features/skills/rollback";
import { openHome } from "../../src/store/settings/home";
import { Sandbox } from "../support/sandbox";
import { BAD, HermesHome } from "../support/skills";

describe("brake skills", () => {
  let sandbox, hermes;
  beforeEach(() => (hermes = new HermesHome((sandbox = new Sandbox()))));
  afterEach(() => sandbox.dispose());

  it("waits for a writer that holds Hermes' lock, and keeps what that wrote", async () => {
    hermes.agentSkill("browsing", BAD);
    const file = hermes.path(".usage.json");
    const letGo = await hermes.holdLock(
      `${file}.lock`,
      `import json; u = json.load(open("${file}")); u["new"] = {}; json.dump(u, open("${file}", "w"))`,
    );
    const archiving = sandbox.startBrake("skills", "archive", "browsing");
    await letGo();
    await archiving.done;
    assert.deepEqual([hermes.usage().browsing.state, hermes.usage().new], ["archived", {}]);
  });

  it("loses nothing when an archive or a rollback is killed at any step", () => {
    const home = () => openHome(sandbox.env);
    let before;
    const arrange = () => {
      hermes.agentSkill("web/browsing", BAD);
      before = hermes.digest("web/browsing");
    };
    const archiveSteps = hermes.killAtEachStep(
      () => (arrange(), ["skills", "archive", "browsing"]),
      () => {
        assert.ok([hermes.digest("web/browsing"), hermes.digest(".archive/browsing")].includes(before));
        archive(home(), [], "browsing");
        assert.deepEqual([hermes.digest(".archive/browsing"), hermes.usage().browsing.state], [before, "archived"]);
      },
    );
    const rollbackSteps = hermes.killAtEachStep(
      () => {
        arrange();
        archive(home(), [], "browsing");
        hermes.skill(".archive/browsing", "Changed since.");
        return ["skills", "rollback", "--force"];
      },
      () => {
        const kept = sandbox.run(
          "sh",
          [
            "-c",
            'cat .hermes/skills/.archive/*/SKILL.md; for t in .agent-brake/snapshots/*/*.gz; do tar xzOf "$t"; done',
          ],
          { cwd: sandbox.home },
        );
        assert.match(kept.stdout, /Changed since\./);
        if (hermes.usage().browsing.state !== "active") rollback(home(), [], { force: true });
        assert.deepEqual([hermes.digest("web/browsing"), hermes.usage().browsing.state], [before, "active"]);
      },
    );
    assert.ok(archiveSteps >= 6 && rollbackSteps >= 6, `${archiveSteps} and ${rollbackSteps} steps`);
  });
});
