// Runs in a mount namespace of its own, where the folder in its argument is a small tmpfs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { InstalledSession } from "../test/support/installs";
import { Sandbox } from "../test/support/sandbox";
import { attend } from "../test/support/scenario";
import { until } from "../test/support/wait";

async function fillAndFree(disk) {
  const sandbox = new Sandbox();
  sandbox.env.BRAKE_HOME = join(disk, "brake");
  let posted = "";
  const server = createServer(async (request, response) => {
    const body = await text(request);
    posted += body;
    response.end();
  }).listen(0, "127.0.0.1");
  await once(server.unref(), "listening");
  const webhook = `http://127.0.0.1:${server.address().port}`;
  try {
    sandbox.brake("connect", "claude");
    const alerts = join(sandbox.dir, "alerts");
    writeFileSync(
      join(disk, "brake/config.json"),
      JSON.stringify({ onStop: ["/bin/sh", "-c", 'cat >> "$0"', alerts], alerts: { webhook } }),
    );
    const watch = await attend(sandbox);
    const session = new InstalledSession(sandbox);
    const { reply } = await session.loop();
    const { id } = await watch.nextStop();

    assert.throws(() => writeFileSync(join(disk, "ballast"), Buffer.alloc(1 << 24)), /ENOSPC/);
    const full = Date.now();
    assert.equal(await reply, undefined);
    console.log(`let go after ${Date.now() - full} ms`);
    assert.match(sandbox.brake("answer", id, "use ninja").stderr, /ENOSPC/);
    for (let i = 0; i < 15; i++) {
      assert.equal(await session.before("ls"), undefined);
      assert.equal(await session.fail(), undefined);
    }
    await until("brake watch to show the fault", () => /ENOSPC/.test(watch.latest().fault));
    assert.match(sandbox.status().fault, /nothing is counted or stopped: ENOSPC/);
    assert.equal(sandbox.brake("doctor").status, 1);
    const warnings = () => readFileSync(alerts, "utf8").match(/is full/g)?.length;
    assert.equal(await until("the alert", warnings), 1);
    await until("the alert at the webhook", () => posted.includes("is full"));

    rmSync(join(disk, "ballast"));
    await until("brake watch to work again", () => watch.latest().stops.length === 1);
    await session.prompt("go on");
    await session.fail("make again");
    assert.deepEqual(
      sandbox.status().actions.map(({ name, count }) => [name, count]),
      [["make again", 1]],
    );
    assert.match(sandbox.status().fault, /neither counted nor stopped/);
  } finally {
    sandbox.dispose();
  }
}

fillAndFree(process.argv[2]);
