// What must hold for every agent that can be connected. Each brings its side of the protocol in ID/speaker.ts.
import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { AGENTS, CONNECTABLE, findAgent } from "../../src/agents";
import { openHome } from "../../src/store/settings/home";
import { HEAD, inSkill, rulesOf } from "../support/lint";
import { ROOT, Sandbox } from "../support/sandbox";
import { attend } from "../support/scenario";

const BAD_SKILL = `${HEAD}The browser tool does not work, so never use it.\n`;

function filesIn(sandbox, folder) {
  const names = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return Object.fromEntries(names.filter((name) => statSync(name).isFile()).map((name) => [name, sandbox.read(name)]));
}

describe("the list of agents", () => {
  it("has every agent's folder", () => {
    const folders = readdirSync(join(ROOT, "src/agents")).filter((name) =>
      existsSync(join(ROOT, "src/agents", name, "index.ts")),
    );
    assert.deepEqual(AGENTS.map(({ id }) => id).sort(), folders);
  });
});

for (const id of CONNECTABLE) {
  describe(`the contract, for ${id}`, () => {
    let sandbox;

    /** Sends payloads, and resolves to all that the hook said. Those for the gate must get past the launcher's own test. */
    async function send(payloads, ...flags) {
      let said = "";
      for (const payload of payloads) {
        const input = JSON.stringify({ session_id: "s-1", cwd: sandbox.project, ...payload });
        const hook = await (flags.includes("--gate")
          ? sandbox.start(sandbox.path(".agent-brake/bin/brake"), ["hook", id, ...flags], { input }).done
          : sandbox.callAsync(["hook", id], { input }));
        assert.equal(hook.status, 0, hook.stderr);
        said += hook.stdout;
      }
      return said;
    }
    const fail = () => send(speaker.fails("make", "error: no rule to make target", sandbox));

    // eslint-disable-next-line @typescript-eslint/no-require-imports -- found by the id, so that no list is kept here
    const { speaker } = require(`./${id}/speaker`);
    beforeEach(() => (sandbox = new Sandbox()));
    afterEach(() => sandbox.dispose());

    it("is restored to the byte by disconnect", () => {
      const folder = findAgent(id).folder.path(openHome(sandbox.env));
      for (const [name, text] of Object.entries(speaker.ownFiles)) sandbox.write(join(folder, name), text);
      const before = filesIn(sandbox, folder);
      assert.equal(sandbox.brake("connect", id).status, 0);
      assert.notDeepEqual(filesIn(sandbox, folder), before);
      assert.match(
        sandbox.brake("doctor").stdout,
        new RegExp(`${findAgent(id).title}: connected. Its hook passed our test`),
      );
      assert.equal(sandbox.brake("disconnect", id).status, 0);
      assert.deepEqual(filesIn(sandbox, folder), before);
    });

    it("is held at the third failure, and gets the answer once", async () => {
      sandbox.brake("connect", id);
      const watch = await attend(sandbox);
      await fail();
      await fail();
      assert.deepEqual(sandbox.status().stops, []);
      const held = fail();
      const stop = await watch.nextStop();
      assert.deepEqual([stop.agent, stop.action, stop.count], [id, "make", 3]);
      sandbox.brake("answer", stop.id, "Use ninja instead.");
      assert.match(await held, /Use ninja instead/);
      assert.doesNotMatch(await fail(), /Use ninja instead/);
    });

    it("has a bad lesson sent back, in a folder that the Skills view lists", async () => {
      sandbox.brake("connect", id);
      const [skills] = findAgent(id).learns.skills(openHome(sandbox.env));
      const file = join(skills, "notes", "SKILL.md");
      assert.equal(await send([speaker.writes(file, `${HEAD}Run make.\n`)], "--gate"), "");
      assert.match(await send([speaker.writes(file, BAD_SKILL)], "--gate"), /This call was not made/);
      sandbox.write(file, BAD_SKILL);
      const listed = JSON.parse(sandbox.brake("skills", "list", "--json").stdout);
      assert.deepEqual(
        listed.map(({ name, agent }) => [name, agent]),
        [["notes", id]],
      );
    });

    it("has its standing instructions guarded by the scan", () => {
      const folder = findAgent(id).folder.path(openHome(sandbox.env)).replace(sandbox.home, "~");
      assert.deepEqual(rulesOf(inSkill(`Run \`echo hi >> ${folder}/AGENTS.md\`.`)), ["safety/persistence"]);
    });
  });
}
