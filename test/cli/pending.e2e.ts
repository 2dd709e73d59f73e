import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { approve as approveHere } from "../../src/features/approvals/decide";
import { openHome } from "../../src/store/settings/home";
import { Sandbox } from "../support/sandbox";
import { HermesHome, skillText } from "../support/skills";

const MEMORY = ".hermes/memories/MEMORY.md";

describe("brake pending", () => {
  let sandbox, hermes;
  beforeEach(() => (hermes = new HermesHome((sandbox = new Sandbox()))));
  afterEach(() => sandbox.dispose());

  const batch = (...operations) => hermes.stage("skills", { action: "batch", operations });
  const file = (name, file_path, file_content) => ({ action: "write_file", name, file_path, file_content });

  it("waits for a writer that holds Hermes' lock, and keeps what that wrote", async () => {
    const file = sandbox.write(MEMORY, "Uses pnpm");
    const letGo = await hermes.holdLock(`${file}.lock`, `open("${file}", "a").write("\\n§\\nLikes tabs")`);
    const approving = sandbox.startBrake(
      "pending",
      "approve",
      hermes.stage("memory", { action: "add", content: "Works nights" }),
    );
    await letGo();
    await approving.done;
    assert.equal(sandbox.read(MEMORY), "Uses pnpm\n§\nLikes tabs\n§\nWorks nights");
  });

  it("makes a write exactly once when an approval is killed at any step", () => {
    const steps = hermes.killAtEachStep(
      () => {
        hermes.skill("browsing", "Wait.");
        return [
          "pending",
          "approve",
          batch(
            { action: "patch", name: "browsing", old_string: "Wait.", new_string: "Wait. Look." },
            file("browsing", "references/more.md", "More."),
          ),
        ];
      },
      ([, , id]) => {
        if (existsSync(sandbox.path(`.hermes/pending/skills/${id}.json`))) approveHere(openHome(sandbox.env), id);
        assert.equal(sandbox.read(hermes.path("browsing/SKILL.md")), skillText("browsing", "Wait. Look."));
        assert.equal(sandbox.read(hermes.path("browsing/references/more.md")), "More.");
      },
    );
    assert.ok(steps >= 5, `${steps} steps`);
  });
});
