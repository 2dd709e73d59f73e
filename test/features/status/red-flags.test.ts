import assert from "node:assert/strict";
import { computerUseOf } from "../../../src/agents/hermes/computer-use";
import { pause, resetAll } from "../../../src/features/stops/control";
import { handle } from "../../../src/features/live/pipeline";
import { openHome } from "../../../src/store/settings/home";
import { Sandbox } from "../../support/sandbox";

describe("a red flag", () => {
  let sandbox, home;
  beforeEach(() => (home = openHome((sandbox = new Sandbox()).env)));
  afterEach(() => sandbox.dispose());

  const send = (moment, session = "s") =>
    handle(home, { ...moment, origin: { agent: "hermes", session }, can: { refuse: true, reachModel: true } });
  const callOf = (args, result?) => ({
    tool: "other",
    name: "computer_use",
    input: JSON.stringify(args),
    gui: computerUseOf(args, result).gui,
  });
  const before = (args, session?) => send({ type: "before-call", call: callOf(args), asksUser: false }, session);
  const capture = (total_elements) => {
    const call = callOf({ action: "capture" }, { app: "Mail", width: 800, height: 600, total_elements });
    return send({ type: "batch", calls: [{ ...call, ok: true, at: Date.now() }] });
  };
  const CLICK = { action: "click", element: 1 };

  it("refuses clicks in that session, opens no stop, and ends at the next prompt", async () => {
    assert.match((await capture(900)).context, /900 elements. Use the terminal/);
    const { refuse, notice } = await before(CLICK);
    assert.match(refuse, /Red flag in “Mail”.*next prompt or a reset, or for 10 minutes/);
    assert.equal(notice, undefined);
    assert.deepEqual([await before({ action: "capture" }), await before(CLICK, "other")], [{}, {}]);
    assert.match(sandbox.brake("status").stdout, /^Clicks and keys refused in Mail: /);
    await send({ type: "prompt", text: "go on", human: true });
    assert.deepEqual(await before(CLICK), {});
  });

  it("is raised by a click outside the screen before it runs, and ends at a reset or a pause", async () => {
    const outside = { action: "click", coordinate: [5000, 5] };
    await capture(9);
    assert.match((await before(outside)).refuse, /outside the screen/);
    assert.match((await before(CLICK)).refuse, /outside the screen/);
    resetAll(home);
    assert.deepEqual(await before(CLICK), {});
    pause(home);
    assert.deepEqual(await before(outside), {});
  });
});
