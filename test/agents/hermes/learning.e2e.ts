import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describeWithHermes, hermesConfig, hermesModel, startHermes } from "../../support/hermes";
import { Sandbox } from "../../support/sandbox";
import { BAD, GOOD, HermesHome, skillText } from "../../support/skills";

describeWithHermes("what the real Hermes learns", () => {
  let sandbox, home, model;
  beforeEach(async () => {
    home = new HermesHome((sandbox = new Sandbox()));
    model = await hermesModel([]);
    sandbox.write(".hermes/config.yaml", hermesConfig(model));
    sandbox.brake("connect", "hermes");
  });
  afterEach(() => {
    model.stop();
    sandbox.dispose();
  });
  const play = (...script) => ((model.main = script), startHermes(sandbox, model).done);
  const curator = async (...args) => (await startHermes(sandbox, model, ["curator", ...args]).done).stdout;
  const create = (body) => ({
    tool: "skill_manage",
    input: { action: "create", name: "browsing", category: "web", content: skillText("browsing", body) },
  });
  const remember = (content) => ({ tool: "memory", input: { action: "add", target: "memory", content } });
  const lastResult = (i) => model.requests[i].body.messages.at(-1).content;

  it("is told why not to save a bad lesson, and has its other writes in its next session, once they are approved", async () => {
    sandbox.brake("approval", "on");
    await play(create(BAD), remember(BAD), create(GOOD), remember("The user prefers pnpm."));
    for (const i of [1, 2]) assert.match(lastResult(i), /not made.*browser tools do not work.*symptom/);
    const staged = home.json("pending", "list");
    assert.deepEqual(
      staged.map(({ subsystem, refusal }) => [subsystem, refusal]),
      [
        ["skills", undefined],
        ["memory", undefined],
      ],
    );
    assert.equal(sandbox.brake("pending", "approve", ...staged.map(({ id }) => id)).status, 0);
    assert.equal(sandbox.read(home.path("web/browsing/SKILL.md")), skillText("browsing"));
    await play();
    const system = model.requests.at(-1).body.messages[0].content;
    for (const learned of ["The user prefers pnpm.", "browsing: Notes for this kind of task."])
      assert.ok(system.includes(learned), learned);
  });

  it("sees what we archive, and we see what it archives", async () => {
    home.agentSkill("web/browsing", BAD);
    const before = home.digest("web/browsing");
    sandbox.brake("skills", "tidy", "--apply");
    assert.match(await curator("list-archived"), /browsing/);
    await curator("restore", "browsing");
    assert.deepEqual([home.digest("browsing"), home.usage().browsing.state], [before, "active"]);
    await curator("archive", "browsing");
    assert.equal(home.json("skills", "list").find(({ name }) => name === "browsing").state, "archived");
    sandbox.brake("skills", "restore", "browsing");
    assert.deepEqual([home.digest("web/browsing"), readdirSync(home.path(".archive"))], [before, []]);
  });

  it("does not list a blocked skill to the model, and has its bundled skills recognised as unmodified", async () => {
    home.skill("browsing");
    home.skill("cooking");
    sandbox.write(".agent-brake/blacklist.yaml", "blockedSkills: [browsing]\n");
    sandbox.brake("skills", "block");
    // The package on PyPI has no skills of its own to install.
    sandbox.write("bundle/web/baking/SKILL.md", skillText("baking"));
    sandbox.write("bundle/web/baking/references/ovens.md", "Preheat it.");
    const env = { HERMES_BUNDLED_SKILLS: sandbox.path("bundle") };
    await startHermes(sandbox, model, ["chat", "-q", "Hello."], { env }).done;
    assert.deepEqual([model.occurrences("browsing: Notes"), model.occurrences("cooking: Notes")], [[0], [1]]);
    const bundled = home.json("skills", "list").filter(({ provenance }) => provenance === "bundled");
    assert.deepEqual(
      bundled.map(({ name, modified }) => [name, modified]),
      [["baking", false]],
    );
  });
});
