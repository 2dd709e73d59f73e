import assert from "node:assert/strict";
import { join } from "node:path";
import { Sandbox } from "../../support/sandbox";
import { attend, times } from "../../support/scenario";
import { configure, MeteredSession, observe, passing } from "../../support/spending";
import { until } from "../../support/wait";

describe("a grant", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const setDollars = (dollars) => configure(sandbox, { budget: { day: { dollars } } });
  const stops = () => sandbox.status().stops;
  const errors = () => stops().map(({ error }) => error);
  const goOn = (...flags) => sandbox.brake("continue", stops()[0].id, ...flags);

  async function begin(id, cwd = sandbox.project) {
    const session = new MeteredSession(sandbox, id, cwd);
    await session.prompt("Build it.");
    return session;
  }

  /** The model's input costs a dollar for a million tokens. */
  function spend(session, dollars) {
    session.respond({ input: dollars * 1e6 });
    return session.pass();
  }

  function acceptInProject(budget) {
    sandbox.write(join(sandbox.project, ".agent-brake/config.json"), JSON.stringify({ budget }));
    sandbox.brake("trust");
  }

  it("ends when its limit changes", async () => {
    setDollars(5);
    const session = await begin("one");
    await spend(session, 5);
    goOn();
    await spend(session, 5);
    const [{ id, error }] = stops();
    assert.equal(error, "$10.00 of $10.00");
    setDollars(12);
    assert.deepEqual(errors(), []);
    assert.equal(sandbox.brake("continue", id).status, 0);
    await spend(session, 1);
    assert.deepEqual(errors(), []);
    await spend(session, 1);
    assert.deepEqual(errors(), ["$12.00 of $12.00"]);
  });

  it("may be a small step, and the stop says whose limit it is and how far each choice goes", async () => {
    setDollars(5);
    const session = await begin("one");
    const offer =
      "This is your own limit of $5.00 a day. Continue or an answer allows up to $10.00, and a small step up to $6.00.";
    assert.ok((await spend(session, 5)).stopReason.includes(offer));
    assert.ok(sandbox.brake("status").stdout.includes(offer));
    goOn("--small");
    await spend(session, 0.5);
    assert.match(
      sandbox.brake("status").stdout,
      /Your day's budget: \$5\.50 of \$6\.00\. Continue has raised it from \$5/,
    );
    await spend(session, 0.5);
    assert.deepEqual([errors(), stops()[0].budget.continueTo], [["$6.00 of $6.00"], 11]);
  });

  it("is a project's alone, whose day counts only what is spent there", async () => {
    setDollars(10);
    acceptInProject({ day: { dollars: 2 } });
    await spend(await begin("elsewhere", sandbox.dir), 7);
    const session = await begin("here");
    assert.deepEqual(errors(), []);
    const { stopReason } = await spend(session, 2);
    assert.match(stopReason, /the project's limit of \$2\.00 a day, set in .*\.agent-brake.config\.json\./);
    assert.deepEqual(errors(), ["$2.00 of $2.00"]);
    goOn();
    await spend(session, 1);
    assert.deepEqual(errors(), ["$10.00 of $10.00"]);
  });

  it("lets every agent go on that is held at the same limit, and so does a higher limit or none", async () => {
    setDollars(5);
    const [one, two] = [await begin("one"), await begin("two")];
    const watch = await attend(sandbox);
    const held = (count) => until(`${count} stops`, () => watch.latest().stops.length === count);
    const releases = [() => goOn(), () => setDollars(20), () => configure(sandbox, {})];
    for (const [round, release] of releases.entries()) {
      const first = spend(one, round === 2 ? 10 : 5);
      await held(1);
      const second = two.pass();
      await held(2);
      release();
      for (const reply of await Promise.all([first, second])) assert.notEqual(reply?.continue, false);
      await held(0);
    }
  });

  it("is not made by a Continue that was meant for the limit's old value", async () => {
    setDollars(5);
    const session = await begin("one");
    await spend(session, 5);
    const [{ id }] = stops();
    setDollars(6);
    sandbox.brake("continue", id);
    await spend(session, 1);
    assert.deepEqual(errors(), ["$6.00 of $6.00"]);
  });

  it("reaches a job's next run as a small step, and a new limit lets a parked job try again", () => {
    let runs = 0;
    /** The call at which a run is stopped, or 0 if it may not begin. */
    function run() {
      const lines = [{ type: "prompt", text: "Back it up." }, ...times(12, () => passing())];
      return observe(sandbox, `run-${++runs}`, lines, { BRAKE_JOB: "nightly" }).findIndex(({ stop }) => stop);
    }
    configure(sandbox, { budget: { turn: { calls: 5 } } });
    assert.equal(run(), 5);
    goOn("--small");
    assert.deepEqual([run(), run()], [6, 0]);
    configure(sandbox, { budget: { turn: { calls: 8 } } });
    assert.deepEqual([run(), run()], [8, 0]);
  });

  it("is offered at the new figures if the changed limit is still reached", async () => {
    setDollars(5);
    await spend(await begin("one"), 8);
    setDollars(6);
    assert.deepEqual(errors(), ["$8.00 of $6.00"]);
  });
});

describe("connecting an agent", () => {
  let sandbox;
  before(() => (sandbox = new Sandbox()));
  after(() => sandbox.dispose());

  it("offers a budget the first time", () => {
    assert.match(sandbox.brake("connect", "claude").stdout, /No budget is set/);
    assert.doesNotMatch(sandbox.brake("connect", "gemini").stdout, /No budget is set/);
  });
});
