import assert from "node:assert/strict";
import { speaker } from "../../agents/codex/speaker";
import { SessionLog } from "../../../src/store/sessions/session-log";
import { openHome } from "../../../src/store/settings/home";
import { Sandbox } from "../../support/sandbox";
import { contextOf, refusalOf } from "../../support/scenario";
import { until } from "../../support/wait";

describe("an agent whose turn no hook can end", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const send = async (payload) => {
    const input = JSON.stringify({ session_id: "s", ...payload });
    return JSON.parse((await sandbox.callAsync(["hook", "codex"], { input })).stdout || "{}");
  };

  it("is refused once, and then held until the answer though nobody watches", async () => {
    for (let i = 0; i < 3; i++) await send(speaker.fails("make", "error: no rule", sandbox)[0]);
    assert.match(refusalOf(await send(speaker.runs("make"))), /Make no more tool calls/);
    const log = new SessionLog(openHome(sandbox.env), "codex.s");
    const before = log.lastBeat();
    const held = send(speaker.runs("make"));
    await until("the hold", () => log.lastBeat() > before);
    sandbox.brake("answer", log.session.stop.id, "Use ninja.");
    const reply = await held;
    assert.deepEqual([refusalOf(reply), contextOf(reply).endsWith("Use ninja.")], [undefined, true]);
  });
});
