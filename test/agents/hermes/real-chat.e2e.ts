import assert from "node:assert/strict";
import { describeWithHermes, hermesConfig, hermesLaunch, hermesModel, startHermes } from "../../support/hermes";
import { ChatServer } from "../../support/irc";
import { Sandbox } from "../../support/sandbox";
import { attend, failingBuild, times } from "../../support/scenario";
import { until } from "../../support/wait";

const IN_TERMINAL = "import pty, sys; pty.spawn(sys.argv[1:])";

describeWithHermes("/brake in the real Hermes", () => {
  let sandbox, build, model, chat;
  beforeEach(() => {
    sandbox = new Sandbox();
    build = failingBuild(sandbox);
  });
  afterEach(() => {
    chat?.stop();
    model?.stop();
    sandbox.dispose();
  });
  const connect = async (script) => {
    model = await hermesModel(script);
    sandbox.write(".hermes/config.yaml", hermesConfig(model));
    sandbox.brake("connect", "hermes");
  };
  const hears = (user, pattern) => until(`${user} to hear ${pattern}`, () => pattern.test(chat.textFor(user)));
  const failing = () => times(3, `cd '${sandbox.project}' && ${build.command}`);

  it("stops a chat with another bot, and asks the model no more until someone says something new", async () => {
    await connect(times(20, { say: "You are welcome." }));
    sandbox.write(".agent-brake/config.json", '{ "idleTurnsLimit": 3 }');
    chat = new ChatServer();
    startHermes(sandbox, model, ["gateway", "run"], { env: await chat.start(["relay"]) });
    const replies = () => chat.textFor("relay").match(/welcome|Stopped: /g)?.length ?? 0;
    const say = async (text) => {
      const before = replies();
      await chat.send("relay", text);
      await until("a reply", () => replies() > before);
    };
    for (let i = 0; i < 6; i++) await say("Thank you.");
    assert.match(chat.textFor("relay"), /Stopped: 3 turns in quick succession brought nothing new/);
    assert.equal(model.requests.length, 4);
    await say("Now update the changelog.");
    assert.equal(model.requests.length, 5);
  });

  it("is answered over the gateway by whom Hermes knows, and goes on by itself unless that is forbidden", async () => {
    await connect([...failing(), ...failing(), { say: "It builds now." }, ...failing()]);
    chat = new ChatServer();
    startHermes(sandbox, model, ["gateway", "run"], { env: await chat.start(["ann", "bob"]) });
    await chat.send("ann", "Make the build pass.");
    await hears("ann", /Stopped: [^]*\/brake answer/);
    const [first] = sandbox.status().stops;

    await chat.send("eve", `/brake continue ${first.id}`);
    await chat.send("bob", `/brake continue ${first.id}`);
    await hears("bob", /Nothing is stopped here/);
    await chat.send("ann", "/brake");
    await hears("ann", new RegExp(`Stopped \\(${first.id}\\)`));
    assert.doesNotMatch(chat.textFor("eve"), /stop/i);

    await chat.send("ann", "/brake answer Use padStart.");
    await hears("ann", /going on, with your answer/);
    await hears("ann", /Stopped: [^]*Stopped: /);
    const isNew = ({ id }) => id !== first.id;
    const second = await until("the next stop", () => sandbox.status().stops.find(isNew));
    assert.equal(model.occurrences("Use padStart.")[3], 1);
    sandbox.brake("answer", second.id, "Skip that module.");
    await hears("ann", /It builds now/);
    assert.equal(model.occurrences("Skip that module.").at(-1), 1);

    const config = sandbox.read(".hermes/config.yaml");
    sandbox.write(".hermes/config.yaml", config.replace("gateway_injection: true", "gateway_injection: false"));
    await chat.send("ann", "Build it again.");
    await hears("ann", /It builds now[^]*Stopped: /);
    await chat.send("ann", "/brake answer Leave it.");
    await hears("ann", /with your next message/);
  });

  it("ends a job at its stop though somebody attends, and shows the stop to the chat that it reports to", async () => {
    await connect(failing());
    await attend(sandbox);
    chat = new ChatServer();
    const env = await chat.start(["ann", "bob"]);
    const run = (...args) => startHermes(sandbox, model, args, { env });
    const created = await run("cron", "create", "every 2h", "Make the build pass.", "--deliver", "irc:ann").done;
    await run("cron", "run", /job: (\w+)/.exec(created.stdout)[1]).done;
    await hears("ann", /next run what to do, reply .?\/brake answer/);
    assert.deepEqual([build.runs(), model.requests.length], [3, 3]);
    run("gateway", "run");
    await chat.send("bob", "/brake");
    await hears("bob", /Nothing is stopped here/);
    await chat.send("ann", "/brake answer Use padStart.");
    await hears("ann", /next run will get your answer/);
  });

  it("is answered at the command line, during a hold and after the turn has ended", async () => {
    await connect([...failing(), ...failing(), { say: "It builds now." }]);
    const watch = await attend(sandbox);
    const { program, env } = hermesLaunch(model);
    const terminal = { ...env, TERM: "xterm", COLUMNS: "200", LINES: "50" };
    const hermes = sandbox.start("python3", ["-c", IN_TERMINAL, program, "chat"], { env: terminal, input: null });
    const shows = (text) =>
      until(
        `the terminal to show ${text}`,
        () => assert.ok(hermes.stdout.includes(text), hermes.stdout.slice(-2000)) ?? true,
      );
    const type = async (line) => {
      hermes.child.stdin.write(line);
      await shows(line.split(" ").at(-1));
      hermes.child.stdin.write("\r");
    };
    await shows("❯");
    await type("Build-it");
    const first = await watch.nextStop();
    await shows("Agent Brake is holding");
    await type("/brake answer Use-padStart");
    await watch.nextStop(first);
    assert.equal(model.occurrences("Use-padStart")[3], 1);

    watch.kill("SIGTERM");
    await shows("Stopped: ");
    await type("/brake CONTINUE");
    await shows("It builds now");
  });
});
