import assert from "node:assert/strict";
import { asUser } from "../../../src/agents/caller";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { HookedSession, times } from "../../support/scenario";

describe("the command's check of who runs it", () => {
  let sandbox, session, agent;
  beforeEach(async () => {
    session = new HookedSession((sandbox = new Sandbox()));
    agent = { CLAUDE_CODE_SESSION_ID: session.id };
    await session.prompt("Deploy it.");
    times(3, () => sandbox.brake("record", "deploy"));
  });
  afterEach(() => sandbox.dispose());
  const shell = (line, env) =>
    sandbox.run("sh", ["-c", `${line}; exit $?`], { env: { NODE: process.execPath, BRAKE, ...env } });
  const isStopped = () => sandbox.status().stops.length === 1;

  it("refuses an agent all that lifts the brake, however it is spelled", () => {
    const [{ id }] = sandbox.status().stops;
    const lines = ["reset deploy", "reset --all", `continue ${id}`, "pause", "pending approve a1", "approval off"];
    for (const words of lines) {
      const { status, stderr } = shell(`"$NODE" --no-warnings "$BRAKE" ${words}`, agent);
      assert.deepEqual([status, /only the user may/.test(stderr)], [1, true], words);
    }
    assert.equal(shell('"$NODE" "$BRAKE" reset deploy', { GEMINI_CLI: "1" }).status, 1);
    assert.ok(isStopped());
  });

  it("sees through a cleared environment", function () {
    if (process.platform !== "linux") this.skip();
    assert.equal(shell('env -u CLAUDE_CODE_SESSION_ID "$NODE" "$BRAKE" reset deploy', agent).status, 1);
    assert.ok(isStopped());
  });

  it("lets an agent reset what is not stopped", () => {
    sandbox.brake("record", "lint");
    assert.match(shell('"$NODE" "$BRAKE" reset lint', agent).stdout, /is reset/);
  });

  it("takes the variables of a session that is over for the user's", async () => {
    await session.send("SessionEnd");
    assert.equal(shell('"$NODE" "$BRAKE" reset deploy', agent).status, 0);
    assert.ok(!isStopped());
  });

  it("lets through a program that was started for the user", () => {
    const variables = Object.entries(asUser({ ...sandbox.env, ...agent })).map(([name, value]) => `${name}='${value}'`);
    assert.equal(shell(`env -i ${variables.join(" ")} "$NODE" "$BRAKE" reset deploy`, agent).status, 0);
  });
});
