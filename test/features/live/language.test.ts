import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { Sandbox } from "../../support/sandbox";
import { HookedSession, times } from "../../support/scenario";
import { configure } from "../../support/spending";

const CHINESE = /\p{Script=Han}/u;

/** Takes out what differs between any two runs: the folder, random ids, process ids and times. */
function steady(sandbox, text) {
  return text
    .replaceAll(sandbox.dir, "DIR")
    .replace(/\b[\da-f]{8,}(?:\.\d+)?\b|call-\d+/g, "0")
    .replace(/\d{4}-\d\d-\d\d(?:T[\d:.]+Z)?/g, "TIME")
    .replace(/"(minutes|pid)":\s*[\d.e-]+/g, '"$1":0');
}

function storedFiles(sandbox) {
  const paths = readdirSync(sandbox.path(".agent-brake"), { recursive: true }).map((name) => `.agent-brake/${name}`);
  const files = paths.filter((path) => statSync(sandbox.path(path)).isFile());
  return files.map((path) => steady(sandbox, `${path}\n${sandbox.read(path)}`)).sort();
}

/** A loop that is answered, a budget that is changed while it stops the agent, and a named action that is blocked. */
async function playIn(locale) {
  const sandbox = new Sandbox();
  sandbox.env.LANG = locale;
  try {
    const session = new HookedSession(sandbox);
    const forPrograms = [];
    const run = (...args) => {
      const { status, stdout, stderr } = sandbox.brake(...args);
      forPrograms.push(`${status} ${stdout}${stderr}`);
    };
    const hear = async (reply) => forPrograms.push(JSON.stringify((await reply) ?? null));
    configure(sandbox, { budget: { turn: { calls: 5 } } });

    await hear(session.send("SessionStart"));
    for (let attempt = 0; attempt < 3; attempt++) await hear(session.fail("make", "error: no linker"));
    run("status", "--json");
    const forPerson = sandbox.brake("answer", sandbox.status().stops[0].id, "Use ninja.").stdout;
    await hear(session.prompt("Go on."));

    for (let call = 0; call < 5; call++) await hear(session.fail(`./step${call}`, `error: ${"abcde"[call]} is wrong`));
    // It is this command, and no hook, that stores the stop for the new limit.
    configure(sandbox, { budget: { turn: { calls: 4 } } });
    sandbox.brake("status");
    await hear(session.before("ls"));
    await hear(session.send("SessionEnd"));

    times(3, () => run("record", "deploy"));
    run("check", "deploy");
    run("status", "--json");
    run("log", "--json");
    return { forPerson, forPrograms: forPrograms.map((text) => steady(sandbox, text)), stored: storedFiles(sandbox) };
  } finally {
    sandbox.dispose();
  }
}

describe("under a Chinese locale", () => {
  let english, chinese;
  before(async () => ([english, chinese] = [await playIn("en_US.UTF-8"), await playIn("zh_TW.UTF-8")]));

  it("a person is told in Chinese", () => {
    assert.doesNotMatch(english.forPerson, CHINESE);
    assert.match(chinese.forPerson, /^已答覆/);
  });

  it("a hook's replies, record, check and JSON are as in English", () => {
    assert.match(english.forPrograms.join("\n"), /answered:\\n\\nUse ninja[^]*5 of 4 calls[^]*\n2 .*deploy/);
    assert.deepEqual(chinese.forPrograms, english.forPrograms);
  });

  it("the stored files of a stop and its answer are as in English", () => {
    assert.match(english.stored.join("\n"), /Use ninja[^]*"error":"5 of 4 calls"/);
    assert.doesNotMatch(chinese.stored.join("\n"), CHINESE);
    // A checkpoint is taken after so many bytes of the log, so it differs from run to run.
    const lasting = ({ stored }) => stored.filter((file) => !file.startsWith(".agent-brake/state/checkpoints/"));
    assert.deepEqual(lasting(chinese), lasting(english));
  });
});
