import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { Sandbox } from "../../support/sandbox";
import { HookedSession, times } from "../../support/scenario";

const MINUTE = 60_000;

describe("an agent that works without our hearing from it", () => {
  let sandbox;
  beforeEach(() => {
    sandbox = new Sandbox();
    sandbox.brake("connect", "claude");
    const earlier = new Date(Date.now() - 10 * MINUTE);
    for (const file of ["connections/claude.json", "config.json"])
      utimesSync(sandbox.path(`.agent-brake/${file}`), earlier, earlier);
  });
  afterEach(() => sandbox.dispose());

  /** Writes a transcript in which each of these responses ran a command some minutes ago. */
  function worked(responses, minutesAgo, result = "Exit code 2\nerror: no rule", cwd = sandbox.project) {
    const common = { sessionId: "s", cwd, timestamp: new Date(Date.now() - minutesAgo * MINUTE).toISOString() };
    const records = responses.flatMap((response, id) => [
      {
        ...common,
        uuid: `a${id}`,
        type: "assistant",
        message: { id: response, content: [{ type: "tool_use", id, name: "Bash", input: { command: "make" } }] },
      },
      {
        ...common,
        uuid: `u${id}`,
        type: "user",
        message: { content: [{ type: "tool_result", tool_use_id: id, content: result }] },
      },
    ]);
    sandbox.write(".claude/projects/shop/s.jsonl", records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  }

  it("is a fault in the status and a problem for the doctor, though its prompt reached us, until a call does", async () => {
    const session = new HookedSession(sandbox, "s");
    worked(["r1", "r2"], 5);
    await session.prompt("Go.");
    assert.match(sandbox.status().fault, /^Claude Code was working at .* it is not watched/);
    const { status, stdout } = sandbox.brake("doctor");
    assert.deepEqual([status, /problem: Claude Code was working/.test(stdout)], [1, true]);
    await session.pass();
    assert.equal(sandbox.status().fault ?? undefined, undefined);
  });

  it("is one though its folder has been deleted since", () => {
    worked(["r1", "r2"], 5, undefined, sandbox.path("worktree"));
    assert.match(sandbox.status().fault, /it is not watched/);
  });

  it("gives way in the status to a fault that names the cause", () => {
    worked(["r1", "r2"], 5);
    sandbox.call(["hook", "claude"], { input: "not JSON" });
    assert.match(sandbox.status().fault, /JSON/);
  });

  it("is no longer one once the user has connected it again", () => {
    worked(["r1", "r2"], 5);
    sandbox.brake("connect", "claude");
    assert.equal(sandbox.status().fault ?? undefined, undefined);
  });

  const innocent = {
    "work from before it was connected": () => worked(["r1", "r2"], 20),
    "the calls of one response, which may yet be reported": () => worked(times(3, "r1"), 5),
    "work in a container that shares its folder": () =>
      worked(["r1", "r2"], 5, undefined, sandbox.path("workspaces/shop")),
    "calls that never ran": () => worked(["r1", "r2"], 5, "The user doesn't want to proceed"),
    async "work during a pause"() {
      assert.equal(sandbox.brake("pause").status, 0);
      worked(["r1", "r2"], 5);
      await new HookedSession(sandbox, "s").pass();
      sandbox.brake("resume");
    },
  };
  for (const [what, happen] of Object.entries(innocent)) {
    it(`is not suspected for ${what}`, async () => {
      await happen();
      assert.equal(sandbox.status().fault ?? undefined, undefined);
    });
  }

  it("is foreseen where Hermes hands its turns to Codex", () => {
    sandbox.write(".hermes/config.yaml", "model:\n  openai_runtime: codex_app_server\n");
    assert.match(sandbox.brake("connect", "hermes").stdout, /Warning: .*codex_app_server.*sees none of their calls/);
    assert.equal(sandbox.brake("doctor").status, 1);
  });
});

describe("an agent's version", () => {
  it("is named when connecting and by the doctor, unless we have run it", () => {
    const sandbox = new Sandbox();
    const said = (version, ...args) => {
      sandbox.write("bin/dsh", `#!/bin/sh\necho ${version}\n`, 0o755);
      return sandbox.call(args, { env: { PATH: `${sandbox.path("bin")}:${sandbox.env.PATH}` } }).stdout;
    };
    try {
      assert.match(
        said("0.2.0-rc.2", "connect", "dsh"),
        /We have not run DeepSeek Harness 0\.2\.0-rc\.2, only 0\.1\.0-rc\.8/,
      );
      assert.match(said("0.2.0-rc.2", "doctor"), /note: We have not run DeepSeek Harness/);
      assert.doesNotMatch(said("0.1.0-rc.8", "connect", "dsh"), /We have not run/);
    } finally {
      sandbox.dispose();
    }
  });
});
