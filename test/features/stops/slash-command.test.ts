import assert from "node:assert/strict";
import { Sandbox } from "../../support/sandbox";
import { HookedSession, times } from "../../support/scenario";

describe("/brake", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  const brake = (words, chat, agent = "hermes") =>
    JSON.parse(sandbox.call(["plugin-chat"], { input: JSON.stringify({ agent, words, chat }) }).stdout).text;
  const send = (chat, hook_event_name, fields = {}) => {
    const input = JSON.stringify({ hook_event_name, session_id: chat, chat, platform: "telegram", ...fields });
    sandbox.call(["hook", "hermes"], { input });
  };
  function stopIn(chat, command) {
    const result = JSON.stringify({ output: "error: no rule", exit_code: 2 });
    times(3, () => send(chat, "after-tool", { calls: [{ name: "terminal", args: { command }, result }] }));
  }

  it("shows the inbox and the day's spending, but of another chat only a count", async () => {
    stopIn("ann", "make");
    stopIn("bob", "ninja");
    await (
      await new HookedSession(sandbox).loop("cargo build /etc/hosts")
    ).reply;
    const text = brake("", "ann");
    assert.match(text, /^Stopped \(\w+\): `make` failed/);
    assert.match(text, /\n- Open stop: `Claude Code [^`]*cargo build \/etc\/hosts[^`]*` Run `brake answer \w+ TEXT`\./);
    assert.match(text, /Not shown here: 1 item[^]*All agents today: 9 calls/);
    assert.doesNotMatch(text, /ninja/);
    const { id } = sandbox.status().stops.find(({ agent }) => agent === "claude");
    assert.match(brake(`answer ${id} Delete it.`, "ann"), /No stop here has the id/);
  });

  it("shows another agent's chat nothing of this one's", () => {
    stopIn("ann", "make");
    const text = brake("", "ann", "openclaw");
    assert.match(text, /Nothing is stopped here[^]*Not shown here: 1 item/);
    assert.doesNotMatch(text, /make/);
  });

  it("pauses and resumes this chat alone", () => {
    stopIn("ann", "make");
    stopIn("bob", "ninja");
    assert.match(brake("pause soon", "ann"), /as a number/);
    assert.match(brake("pause 5", "ann"), /paused here for 5 min/);
    const paused = () => sandbox.status().sessions.flatMap(({ id, pausedUntil }) => (pausedUntil ? id : []));
    assert.deepEqual([paused(), sandbox.status().stops.map(({ session }) => session)], [["ann"], ["bob"]]);
    brake("resume", "ann");
    assert.deepEqual(paused(), []);
  });

  it("takes an answer to this chat's stop after its session has ended", () => {
    stopIn("ann", "make");
    send("ann", "end");
    assert.equal(brake("answer Use ninja.", "bob"), "Nothing is stopped here.");
    assert.match(brake("answer Use ninja.", "ann"), /gets your answer when you resume it/);
    assert.deepEqual(sandbox.status().inbox, []);
  });
});
