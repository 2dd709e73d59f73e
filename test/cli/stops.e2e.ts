import assert from "node:assert/strict";
import { BRAKE, Sandbox } from "../support/sandbox";
import { contextOf, HookedSession, times } from "../support/scenario";
import { until } from "../support/wait";

describe("the life of a stop", () => {
  let sandbox, session;
  beforeEach(() => {
    sandbox = new Sandbox();
    session = new HookedSession(sandbox);
  });
  afterEach(() => sandbox.dispose());
  const stopUnattended = async (...args) => {
    const reply = await (await session.loop(...args)).reply;
    return { ...sandbox.status().stops[0], reply };
  };

  it("takes only one of two answers given at once", async () => {
    const { id } = await stopUnattended();
    const runs = await Promise.all(["first", "second"].map((text) => sandbox.startBrake("answer", id, text).done));
    assert.deepEqual(runs.map(({ status }) => status).sort(), [0, 1]);
    const context = contextOf(await session.prompt("Go on."));
    assert.deepEqual(
      [/first/.test(context), /second/.test(context)],
      runs.map(({ status }) => status === 0),
    );
  });

  describe("while attended", () => {
    it("is answered at brake watch's question on a terminal", async () => {
      const spawnOnTerminal = "import pty, sys; pty.spawn(sys.argv[1:])";
      const watch = sandbox.start("python3", ["-c", spawnOnTerminal, process.execPath, BRAKE, "watch"], {
        input: null,
      });
      await until("the status", () => watch.stdout.includes("OK"));
      const { reply } = await session.loop();
      await until("the question", () => watch.stdout.includes("answer>"));
      watch.child.stdin.write("Use ninja.\n");
      assert.match(contextOf(await reply), /Use ninja\./);

      for (const name of ["first", "second"]) times(3, () => sandbox.brake("record", name));
      const [first, second] = sandbox.status().stops;
      await until("the first question", () => watch.stdout.includes(`to stop ${first.id}`));
      watch.child.stdin.write("half an ans");
      await until("the echo", () => watch.stdout.includes("half an ans"));
      const shown = watch.stdout.length;
      sandbox.brake("continue", first.id);
      await until("the line to be drawn again", () => watch.stdout.includes("half an ans", shown));
      watch.child.stdin.write("wer\n");
      await until("the second question", () => watch.stdout.includes(`to stop ${second.id}`));
      assert.deepEqual(sandbox.status().stops, [second]);
    });
  });
});
