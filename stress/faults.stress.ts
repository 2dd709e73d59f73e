import assert from "node:assert/strict";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { openHome } from "../src/store/settings/home";
import { hooksAnswer, installAs, InstalledSession, startInstalledHook } from "../test/support/installs";
import { BRAKE, ROOT, Sandbox } from "../test/support/sandbox";
import { attend, HookedSession, refusalOf, times } from "../test/support/scenario";
import { until } from "../test/support/wait";
import { figure, loggedActions } from "./support";

/** Seeded shares from 0 to 1. */
const moments = (numRuns) => fc.sample(fc.noBias(fc.nat(1000)), { seed: 8, numRuns }).map((n) => n / 1000);

describe("when things break", () => {
  let sandbox;
  beforeEach(() => {
    sandbox = new Sandbox();
    sandbox.brake("connect", "claude");
  });
  afterEach(() => sandbox.dispose());
  const hasFaults = () => existsSync(sandbox.path(".agent-brake/faults.log"));

  it("keeps every finished event once, though hooks are killed at random moments", async () => {
    const session = new InstalledSession(sandbox, "s");
    const finished = [];
    let lifetime = 100;
    for (const [i, share] of moments(300).entries()) {
      const payload = session.payload("PostToolBatch", HookedSession.step(`touch ${i}`, `made ${i}`));
      const hook = startInstalledHook(sandbox, "PostToolBatch", payload);
      // Node's own start takes the first half. The estimate follows the machine, so that about half are killed.
      await Promise.race([sleep(lifetime * (0.5 + share)), hook.done]);
      hook.kill();
      const survived = (await hook.done).status === 0;
      if (survived) finished.push(`touch ${i}`);
      lifetime *= survived ? 0.97 : 1.03;
    }
    const logged = loggedActions(openHome(sandbox.env), "s");
    assert.deepEqual(
      logged.filter((action) => finished.includes(action)),
      finished,
    );
    assert.equal((await (await session.loop()).reply).continue, false);
    assert.equal(hasFaults(), false);
    figure(`${300 - finished.length} of 300 killed, ${logged.length - finished.length} of them after their write`);
  });

  it("lets a held agent go when brake watch is killed at a random moment", async () => {
    const waits = [];
    for (const [i, share] of moments(4).entries()) {
      const watch = await attend(sandbox);
      const { reply } = await new InstalledSession(sandbox, `s${i}`).loop();
      await sleep(share * 1500);
      watch.kill();
      const killed = Date.now();
      assert.equal((await reply).continue, false);
      waits.push(Date.now() - killed);
    }
    assert.ok(Math.max(...waits) < 15_000);
    figure(`let go after ${waits.join(", ")} ms`);
  });

  it("answers every hook while upgrades run, race and are killed", async () => {
    const versions = times(12, (i) => installAs(sandbox, `v${i}`, `2.${i}.0`));
    let [upgrading, answered] = [true, 0];
    const gated = {
      tool_name: "Write",
      tool_input: { file_path: sandbox.path(".agent-brake/config.json"), content: "{}" },
    };
    const hooks = times(2, async () => {
      for (; upgrading; answered += 2) {
        assert.ok(await hooksAnswer(sandbox));
        assert.ok(refusalOf(await new InstalledSession(sandbox).send("PreToolUse", gated)));
      }
    });
    const upgrade = ({ file }) => sandbox.start(process.execPath, [file, "status"]);
    const upgrades = async () => {
      for (const [i, share] of moments(6).entries()) {
        const doomed = upgrade(versions[2 * i]);
        await sleep(100 + share * 300);
        doomed.kill();
        await Promise.all([upgrade(versions[2 * i + 1]).done, upgrade(versions[2 * i]).done]);
        assert.equal(sandbox.run(sandbox.path(".agent-brake/bin/brake"), ["--version"]).stdout, `2.${2 * i + 1}.0\n`);
      }
    };
    await Promise.all([...hooks, upgrades().finally(() => (upgrading = false))]);
    assert.equal(hasFaults(), false);
    figure(`${answered} hooks during 18 upgrades`);
  });

  for (const [minutes, expected] of [
    [10, /use ninja/],
    [-600, /use ninja/],
    [600, /"continue":false/],
  ]) {
    it(`lets no held agent loose when the clock jumps by ${minutes} minutes`, async () => {
      const shift = (ms) => renameSync(sandbox.write("next-shift", `${ms}`), sandbox.path("shift"));
      const start = (args, input?) =>
        sandbox.start(process.execPath, ["--require", join(__dirname, "shifted-clock.cjs"), BRAKE, ...args], { input });
      shift(0);
      const watch = start(["watch", "--json"]);
      await until("brake watch to start", () => watch.stdout);
      const session = new HookedSession(sandbox);
      for (let i = 0; i < 2; i++) await session.fail();
      const step = HookedSession.step("make", "Exit code 2\nerror: no rule to make target");
      const hook = start(["hook", "claude"], session.payload("PostToolBatch", step));
      const { id } = await until("a stop", () => sandbox.status().stops[0]);
      await sleep(1000);
      shift(minutes * 60_000);
      await sleep(4000);
      await start(["answer", id, "use ninja"]).done;
      assert.match((await hook.done).stdout, expected);
    });
  }

  it("blocks nothing on a full disk, says so, and recovers", function () {
    if (sandbox.run("unshare", ["-rm", "true"]).status !== 0) this.skip();
    const disk = join(sandbox.dir, "disk");
    mkdirSync(disk);
    const script = 'mount -t tmpfs -o size=8m tmpfs "$1" && exec "$0" --require tsx/cjs stress/full-disk.ts "$1"';
    const { status, stdout, stderr } = sandbox.run("unshare", ["-rm", "sh", "-c", script, process.execPath, disk], {
      cwd: ROOT,
      timeout: 120_000,
    });
    assert.equal(status, 0, stderr);
    figure(stdout.trim());
  });
});
