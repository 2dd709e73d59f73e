import assert from "node:assert/strict";
import { appendFileSync, truncateSync } from "node:fs";
import { countCalls } from "../../../src/features/live/verdicts";
import { openHome } from "../../../src/store/settings/home";
import { MAX_FILE_BYTES, MAX_NAME_LENGTH, MAX_PAYLOAD_BYTES } from "../../../src/system/limits";
import { logFile, SessionLog } from "../../../src/store/sessions/session-log";
import { InstalledSession } from "../../support/installs";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { contextOf, HookedSession } from "../../support/scenario";
import { call, storeSession } from "../../support/aged";

describe("the store under bad conditions", () => {
  let sandbox, home;
  beforeEach(() => {
    sandbox = new Sandbox();
    home = openHome(sandbox.env);
  });
  afterEach(() => sandbox.dispose());
  /** No file can grow, as on a full disk. */
  const hookWithNoRoom = (input) =>
    sandbox.run("/bin/sh", ["-c", `trap '' XFSZ; ulimit -f 0; exec "$0" "$1" hook claude`, process.execPath, BRAKE], {
      input,
    });

  it("counts on past torn, damaged and newer lines", () => {
    const log = storeSession(home, "s", { failures: 1 });
    const newer = { v: 2, at: 1, type: "end" };
    appendFileSync(logFile(home, log.key), `${JSON.stringify(newer)}\n{"v":1,"at":1,"type":"stop"}\n\0\0\n{"v":1,"at`);
    countCalls(log, [call("make")], undefined);
    const { stop, histories } = new SessionLog(home, log.key).session;
    assert.deepEqual([stop, histories[0].history.streaks[0].count], [undefined, 2]);
  });

  it("leaves a newer version's count as it is, and says why", () => {
    const text = '{"agentBrake":2,"name":"deploy","count":1}';
    const file = sandbox.write(".agent-brake/state/brake/deploy.json", text);
    assert.match(sandbox.brake("record", "deploy").stderr, /written by a newer Agent Brake/);
    assert.equal(sandbox.read(file), text);
  });

  it("keeps no agent stopped where no answer could be written, and loses no answer there", () => {
    const log = storeSession(home, "s", { failures: 3 });
    log.append([{ type: "release", stop: log.session.stop.id }]);
    const step = new HookedSession(sandbox, "s").payload("PostToolBatch", { cwd: undefined });
    const { status, stdout, stderr } = hookWithNoRoom(step);
    assert.deepEqual([status, stdout], [0, ""]);
    assert.match(stderr, /EFBIG/);
    sandbox.brake("answer", log.session.stop.id, "use ninja");
    assert.equal(hookWithNoRoom(step).status, 0);
    assert.match(sandbox.call(["hook", "claude"], { input: step }).stdout, /use ninja/);
  });

  it("counts a 10 MB output, and lets through what is over a limit", async () => {
    sandbox.brake("connect", "claude");
    const session = new InstalledSession(sandbox);
    await session.fail("make", `${"compiling\n".repeat(1_050_000)}error: no linker`);
    assert.equal(sandbox.status().actions[0].count, 1);
    assert.equal(await session.fail("make", "x".repeat(MAX_PAYLOAD_BYTES)), undefined);
    assert.match(sandbox.status().fault, /over the limit of 64 MB/);
    truncateSync(home.configFile, MAX_FILE_BYTES + 1);
    assert.match(sandbox.brake("status").stderr, /config\.json is over the limit of 128 MB/);
  });

  it("takes a long name, and refuses one over the limit in a line", () => {
    assert.match(sandbox.brake("record", "n".repeat(5000)).stdout, /count 1/);
    const { status, stderr } = sandbox.brake("record", "n".repeat(MAX_NAME_LENGTH + 1));
    assert.deepEqual([status, stderr], [64, "brake: the name has 65537 characters, and the limit is 65536\n"]);
  });

  it("lets no secret or escape sequence reach the disk, the terminal or a hint", async () => {
    const secret = "s3cr3tv4lue";
    const command = `curl https://me:${secret}@example.com/?token=${secret} \x1b]0;title\x07`;
    const error = `\x1b[2J\x9b31merror: refused, API_KEY=${secret}`;
    const session = new HookedSession(sandbox);
    await session.prompt(`use password=${secret}`);
    const replies = [
      await session.fail(command, error),
      await session.fail(command, error),
      await session.fail(command, error),
    ];
    const [{ id }] = sandbox.status().stops;
    const commands = [["record", command, "--error", error], ["check", command], ["status"], ["log"], ["explain", id]];
    const shown = [
      contextOf(replies[1]),
      replies[2].stopReason,
      ...commands.map((args) => sandbox.brake(...args).stdout),
    ];
    for (const text of shown) {
      assert.match(text, /curl/);
      assert.deepEqual(
        [secret, "\x1b", "\x9b", "\x07"].filter((part) => text.includes(part)),
        [],
        text,
      );
    }
    assert.equal(sandbox.run("grep", ["-rl", secret, sandbox.home]).stdout, "");
  });
});
