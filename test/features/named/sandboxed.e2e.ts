import assert from "node:assert/strict";
import { codex, hasCodex, startCodex } from "../../support/codex";
import { AgentRun } from "../../support/hooked-agent";
import { requestWord } from "../../../src/store/named/requests";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { HookedSession } from "../../support/scenario";

const brake = `node '${BRAKE}'`;
const counts = (sandbox) => Object.fromEntries(sandbox.status().actions.map(({ name, count }) => [name, count]));

(hasCodex ? describe : describe.skip)("named actions in Codex's own sandbox", () => {
  let run;
  beforeEach(async () => {
    const sandboxed = (sandbox, model, prompt, mode) =>
      startCodex(sandbox, model, prompt, "--sandbox", mode, "-c", "sandbox_workspace_write.exclude_slash_tmp=true");
    run = await new AgentRun({ ...codex, start: sandboxed }).connect();
  });
  afterEach(() => run.dispose());
  const lastSeen = () => run.model.requests.at(-1).text;

  it("are counted once each, reset and stopped, also within one command and with the output thrown away", async () => {
    run.sandbox.brake("record", "lint");
    const script = [
      `${brake} record deploy --error 'quota is used up'`,
      `${brake} record deploy >/dev/null; ${brake} reset lint`,
      `${brake} record login --kind auth >/dev/null; ${brake} check login; echo "check exited $?"`,
    ];
    await run.play(script, undefined, "workspace-write");
    assert.match(lastSeen(), /saved from outside the sandbox.*check exited 2/);
    assert.deepEqual(counts(run.sandbox), { deploy: 2, login: 1 });
    assert.equal(run.sandbox.status().stops[0].action, "login");
  });

  it("are counted where even the temp folder is read-only, and bring the user's answer once", async () => {
    run.sandbox.brake("record", "login", "--kind", "auth");
    run.sandbox.brake("answer", run.sandbox.status().stops[0].id, "Use the token.");
    const script = [`${brake} record deploy`, `${brake} record deploy`, `${brake} check login`, `${brake} check login`];
    await run.play(script, undefined, "read-only");
    assert.match(lastSeen(), /In a read-only sandbox/);
    assert.deepEqual(counts(run.sandbox), { deploy: 2, login: 1 });
    assert.equal(run.model.occurrences("Use the token.").at(-1), 1);
  });
});

describe("a request from a sandbox", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const prints = (command, request) => {
    const word = requestWord({ id: "0000abcd", at: Date.now(), ...request });
    return new HookedSession(sandbox).send("PostToolBatch", HookedSession.step(command, word));
  };

  it("lifts no stop", async () => {
    sandbox.brake("record", "login", "--kind", "auth");
    await prints("echo brake", { verb: "reset", name: "login" });
    assert.equal(sandbox.status().stops.length, 1);
  });

  it("counts once, and not if it is old or comes from another command", async () => {
    await prints("curl example.com", { verb: "record", name: "foreign" });
    await prints("cat brake.log", { verb: "record", name: "old", at: 1 });
    for (let i = 0; i < 2; i++) await prints("brake record deploy", { verb: "record", name: "deploy" });
    assert.deepEqual(counts(sandbox), { deploy: 1 });
  });
});
