import assert from "node:assert/strict";
import { Sandbox } from "../../support/sandbox";
import { contextOf, HookedSession, refusalOf } from "../../support/scenario";

describe("runaways in which nothing fails, through the hooks", () => {
  let sandbox, session;
  beforeEach(() => {
    sandbox = new Sandbox();
    sandbox.write(".agent-brake/config.json", '{ "idleTurnsLimit": 4, "nestedSubagents": 2 }');
    session = new HookedSession(sandbox);
  });
  afterEach(() => sandbox.dispose());

  const stops = () => sandbox.status().stops;
  async function turn(prompt) {
    const opening = await session.prompt(prompt);
    if (opening?.continue === false) return { opening };
    return { opening, ending: await session.send("Stop", { last_assistant_message: "All quiet." }) };
  }
  async function turns(count, prompt) {
    const taken = [];
    for (let i = 0; i < count; i++) taken.push(await turn(prompt));
    return taken;
  }

  for (const prompt of ["Heartbeat: anything new?", "<system-reminder>Go on with the goal.</system-reminder>"])
    it(`hints at the next prompt, and then keeps “${prompt}” from the model`, async () => {
      const taken = await turns(7, prompt);
      assert.ok(taken.every(({ ending }) => ending?.decision !== "block"));
      assert.match(contextOf(taken[3].opening), /Your last 2 turns brought nothing new/);
      assert.deepEqual(
        taken.map(({ opening }) => opening?.continue === false),
        [false, false, false, false, false, true, true],
      );
      assert.match(
        sandbox.brake("explain", stops()[0].id).stdout,
        /rule “idle-turns”[^]* 4\. \S+ a turn ended with nothing new\n +turn: repeated-prompt/,
      );
      assert.match(contextOf((await turn("Stop that, and fix the build.")).opening), /message ends that stop/);
      assert.deepEqual(stops(), []);
    });

  it("gives twice as many turns after Continue", async () => {
    await turns(5, "Anything new?");
    assert.match(sandbox.brake("ignore", stops()[0].id).stderr, /about turns, not a command/);
    sandbox.brake("continue", stops()[0].id);
    await turns(7, "Anything new?");
    assert.deepEqual(stops(), []);
    await turn("Anything new?");
    assert.equal(stops().length, 1);
  });

  it("refuses the start of one subagent too many, with one stop and one Continue for the whole tree", async () => {
    const start = (agent_id, prompt) =>
      session.send("PreToolUse", { tool_name: "Agent", tool_input: { prompt }, agent_id });
    await start(undefined, "a");
    assert.equal(await start("lead", "b"), undefined);
    assert.match(contextOf(await start("helper", "c")), /Start no more/);
    assert.match(refusalOf(await start("helper", "d")), /subagents keep starting subagents, 3 of them/);
    assert.match(refusalOf(await start("lead", "e")), /subagents keep starting subagents/);
    assert.equal(stops().length, 1);
    sandbox.brake("continue", stops()[0].id);
    for (const prompt of ["f", "g", "h"]) assert.equal(refusalOf(await start("helper", prompt)), undefined);
    assert.ok(refusalOf(await start("helper", "i")));
  });
});
