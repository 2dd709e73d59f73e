import assert from "node:assert/strict";
import { Sandbox } from "../../support/sandbox";
import { contextOf, HookedSession } from "../../support/scenario";
import { configure } from "../../support/spending";
import { until } from "../../support/wait";

describe("an answer that comes after its session has ended", () => {
  let sandbox, session;
  beforeEach(() => {
    sandbox = new Sandbox();
    session = new HookedSession(sandbox);
  });
  afterEach(() => sandbox.dispose());

  async function stopAndEnd(ending = session) {
    await (
      await ending.loop()
    ).reply;
    const { id } = sandbox.status().stops[0];
    await ending.send("SessionEnd");
    return id;
  }

  it("is kept for that session, with the command that resumes it", async () => {
    const id = await stopAndEnd();
    assert.match(sandbox.brake("explain", id).stdout, new RegExp(`still takes one: brake answer ${id} TEXT`));
    const { status, stdout } = sandbox.brake("answer", id, "Use ninja.");
    assert.equal(status, 0);
    assert.ok(stdout.includes(`cd ${sandbox.project} && claude --resume session-1 "Please`), stdout);
    assert.deepEqual(sandbox.status().inbox, []);
    assert.equal(sandbox.brake("answer", id, "Use make.").status, 1);
    assert.doesNotMatch(contextOf(await new HookedSession(sandbox, "other").prompt("Hello.")) ?? "", /ninja/);
    await session.send("SessionStart", { source: "resume" });
    assert.match(contextOf(await session.prompt("Go on.")), /“make” failed 3 times[^]*Use ninja\./);
    assert.match(sandbox.brake("explain", id).stdout, /You answered at .*Use ninja/);
  });

  it("reaches a session that had been silent for so long that it counted as gone", async () => {
    configure(sandbox, { goneMinutes: 0.01 });
    await (
      await session.loop()
    ).reply;
    const { id } = await until("the session to be gone", () =>
      sandbox.status().inbox.find(({ text }) => /ended/.test(text)),
    );
    assert.equal(sandbox.brake("answer", id, "Use ninja.").status, 0);
    assert.match(contextOf(await session.prompt("Go on.")), /Use ninja\./);
  });

  it("is taken after Stop Agent, until the user takes the session up again", async () => {
    const ids = [];
    const other = new HookedSession(sandbox, "other");
    for (const halted of [session, other]) {
      await (
        await halted.loop()
      ).reply;
      ids.push(sandbox.status().stops[0].id);
      sandbox.brake("stop", ids.at(-1));
      await halted.send("SessionEnd");
    }
    assert.equal(sandbox.brake("continue", ids[0]).status, 1);
    assert.match(sandbox.brake("answer", ids[0], "Use ninja.", "--remember").stdout, /claude --resume[^]*Remembered/);
    assert.match(contextOf(await session.prompt("Go on.")), /Use ninja\./);
    await other.prompt("Something else.");
    await other.send("SessionEnd");
    assert.equal(sandbox.brake("answer", ids[1], "Use ninja.").status, 1);
  });

  it("is taken after its row was dismissed", async () => {
    const id = await stopAndEnd();
    sandbox.brake("dismiss", id);
    assert.match(sandbox.brake("continue", id).stdout, /may go on when you resume it/);
  });

  it("leaves the inbox when the user resumes the session, which Stop Agent then does not stop", async () => {
    const id = await stopAndEnd();
    await session.prompt("Try something else.");
    assert.deepEqual(sandbox.status().inbox, []);
    assert.match(sandbox.brake("stop", id).stdout, /already ended/);
    assert.equal(await session.before("ls"), undefined);
  });

  it("puts no strange session id into a command line", async () => {
    const id = await stopAndEnd(new HookedSession(sandbox, "a; touch b"));
    assert.doesNotMatch(sandbox.brake("answer", id, "Use ninja.").stdout, /touch/);
  });
});

describe("sessions that would read the same", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  async function stopIn(id, folder, command = "make") {
    await (
      await new HookedSession(sandbox, id, sandbox.path(folder)).loop(command)
    ).reply;
  }

  it("are told apart by their folders, or else by their ids", async () => {
    for (const [id, folder] of [
      ["a", "shop/api"],
      ["b", "blog/api"],
      ["c", "blog/api"],
      ["d", "docs"],
    ])
      await stopIn(id, folder);
    assert.deepEqual(
      sandbox
        .status()
        .sessions.map(({ label }) => label)
        .sort(),
      ["Claude Code in blog/api #b", "Claude Code in blog/api #c", "Claude Code in docs", "Claude Code in shop/api"],
    );
  });

  it("all go on after Never Stop for the command that they share", async () => {
    await stopIn("a", "shop");
    await stopIn("b", "blog");
    await stopIn("c", "blog", "ninja");
    sandbox.brake("ignore", sandbox.status().stops[0].id);
    assert.deepEqual(
      sandbox.status().stops.map(({ session }) => session),
      ["c"],
    );
  });
});
