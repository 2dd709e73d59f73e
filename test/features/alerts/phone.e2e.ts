import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { hasNtfy, Ntfy } from "../../support/ntfy";
import { Sandbox } from "../../support/sandbox";
import { contextOf, HookedSession } from "../../support/scenario";
import { until } from "../../support/wait";

(hasNtfy ? describe : describe.skip)("alerts through a real ntfy server", () => {
  let sandbox, ntfy, topic, phone;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  async function setUp(strangers?) {
    ntfy = await new Ntfy(sandbox).start(strangers);
    const token = ntfy.token ? ["--token", ntfy.token] : [];
    const { stdout } = await sandbox.callAsync(["alerts", "setup", "--server", ntfy.url, ...token, "--yes"]);
    [topic] = /http\S+brake-\w{24}/.exec(stdout);
    phone = await ntfy.subscribe(topic);
    await phone.matching(/This is a test/);
  }

  async function stop(name, error = `error: ${name} has no linker`) {
    const session = new HookedSession(sandbox, name);
    const { reply } = await session.loop(`make ${name}`, error);
    const message = await phone.matching(new RegExp(`make ${name}`));
    return { session, reply, message, id: /answer (\w+)/.exec(message.message)[1] };
  }

  const listens = () => existsSync(sandbox.path(".agent-brake/state/listener"));

  /** The couriers that this test's commands have started. */
  const couriers = () =>
    readdirSync("/proc").filter((pid) => {
      try {
        const environment = readFileSync(`/proc/${pid}/environ`, "utf8");
        return environment.includes(`HOME=${sandbox.home}\0`) && environment.includes("BRAKE_ALERT=");
      } catch {
        return false;
      }
    });

  it("holds each agent until its own button is pressed, once, and takes nothing typed on an open topic", async () => {
    await setUp();
    const secret = `ghp_${"a1B2".repeat(9)}`;
    const first = await stop("first", `error: ${secret} ${"連結器".repeat(900)}`);
    const second = await stop("second");
    assert.ok(!JSON.stringify(phone).includes(secret) && !first.message.attachment);
    assert.match(second.message.message, /error: second has no linker/);

    await ntfy.type(topic, `${first.id} Delete everything.`);
    await ntfy.type(first.message.actions[0].url, `continue ${first.id} ${"0".repeat(32)}`);
    await ntfy.press(second.message, "Stop Agent");
    assert.equal((await second.reply).continue, false);
    assert.deepEqual(
      sandbox.status().stops.map(({ id }) => id),
      [first.id],
    );

    await ntfy.press(first.message, "Continue");
    assert.match(contextOf(await first.reply), /let you continue/);
    await phone.matching(/The agent may go on/);
    await until("the couriers to leave", () => couriers().length === 0 && !listens());

    const third = await stop("third");
    await ntfy.press(first.message, "Stop Agent");
    await ntfy.press(third.message, "Continue");
    assert.match(contextOf(await third.reply), /let you continue/);
    assert.equal(await first.session.before("ls"), undefined);
    assert.equal(sandbox.status().fault, null);
  });

  it("takes a typed answer and a button on a server that is closed to strangers", async () => {
    await setUp("deny-all");
    const [typed, pressed] = [await stop("typed"), await stop("pressed")];
    assert.match(typed.message.message, new RegExp(`send a message here: ${typed.id} TEXT`));
    await ntfy.type(topic, "The backup is done.");
    await ntfy.type(topic, `${typed.id} Use ninja. --remember`);
    assert.match(contextOf(await typed.reply), /answered:\n\nUse ninja\.$/);
    await until("the remedy", () => sandbox.brake("remedies").stdout.includes("Use ninja."));
    await ntfy.press(pressed.message, "Continue");
    assert.match(contextOf(await pressed.reply), /let you continue/);
  });

  it("speaks Chinese both ways, to an agent that has no locale", async () => {
    ntfy = await new Ntfy(sandbox).start("deny-all");
    topic = `${ntfy.url}/brake`;
    const args = ["alerts", "setup", "--ntfy", topic, "--token", ntfy.token, "--yes"];
    await sandbox.callAsync(args, { env: { LANG: "zh_TW.UTF-8" } });
    phone = await ntfy.subscribe(topic);
    const [typed, pressed] = [await stop("typed", "error: 找不到連結器"), await stop("pressed")];
    assert.match(typed.message.message, /已被攔停：“make typed”失敗了 3 次，錯誤為“error: 找不到連結器”。/);
    await ntfy.type(topic, `${typed.id}：改用 ninja。`);
    assert.match(contextOf(await typed.reply), /answered:\n\n改用 ninja。$/);
    await ntfy.press(pressed.message, "繼續");
    assert.match(contextOf(await pressed.reply), /let you continue/);
    assert.equal((await phone.matching(/代理可以繼續了/)).title, `Agent Brake: 攔停 ${pressed.id}`);
  });

  it("refuses a typed answer if the topic does not ask for the token, and puts no token where others can read it", async () => {
    await setUp("read-write");
    const { id, message, reply } = await stop("open");
    assert.ok(!JSON.stringify(message).includes(ntfy.token));
    await ntfy.type(topic, `${id} Delete everything.`);
    await phone.matching(/not taken, because anyone can write/);
    await ntfy.press(message, "Continue");
    assert.doesNotMatch(contextOf(await reply), /Delete/);
    await phone.matching(/may go on/);
    // The test, the stop, what was typed, and our two receipts: asking the server about access has sent nothing.
    assert.equal(phone.length, 5);
  });

  it("sends a message late if the server was down, and takes its button after the session has ended", async () => {
    await setUp();
    await ntfy.stop();
    const session = new HookedSession(sandbox);
    assert.equal((await (await session.loop()).reply).continue, false);
    await session.send("SessionEnd");
    assert.match(sandbox.status().fault, /could not be sent: 127\.0\.0\.1:\d+ could not be reached/);
    await ntfy.serve();
    phone = await ntfy.subscribe(topic);
    await ntfy.press(await phone.matching(/project was stopped/), "Continue");
    await phone.matching(/To resume it, run: .*claude --resume session-1/);
    assert.deepEqual(sandbox.status().inbox, []);
  });

  it("takes a button that was pressed while nothing listened, once a session starts", async () => {
    await setUp();
    const { message } = await stop("night");
    await until("a courier to listen", listens);
    for (const pid of couriers()) process.kill(Number(pid), "SIGKILL");
    await sandbox.remove(".agent-brake/state/listener");
    await ntfy.press(message, "Stop Agent");
    await new HookedSession(sandbox, "morning").prompt("Good morning.");
    await phone.matching(/The agent is stopped/);
  });
});
