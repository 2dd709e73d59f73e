import assert from "node:assert/strict";
import { join } from "node:path";
import { Sandbox } from "../../support/sandbox";
import { contextOf, HookedSession } from "../../support/scenario";
import { configure, observe } from "../../support/spending";

const ERROR = "error: cannot find module left-pad";

describe("a remembered answer", () => {
  let sandbox, sessions;
  beforeEach(() => {
    sandbox = new Sandbox();
    sandbox.write(join(sandbox.project, ".git/HEAD"), "");
    sessions = 0;
  });
  afterEach(() => sandbox.dispose());

  const newSession = (cwd?) => new HookedSession(sandbox, `session-${++sessions}`, cwd);
  const remedies = () => JSON.parse(sandbox.brake("remedies", "--json").stdout);
  const firstFailure = async (cwd?, command = "npm run build", error = ERROR) =>
    contextOf(await newSession(cwd).fail(command, error));

  async function stop(command = "make", error = ERROR) {
    await (
      await newSession().loop(command, error)
    ).reply;
    return sandbox.status().stops.at(-1).id;
  }

  it("reaches any agent at its first failure with that error in that project, and nobody else", async () => {
    assert.match(sandbox.brake("answer", await stop(), "Use", "padStart.", "--remember").stdout, /Remembered/);
    const session = newSession(join(sandbox.project, "app"));
    assert.doesNotMatch(JSON.stringify([await session.send("SessionStart"), await session.prompt("Go.")]), /padStart/);
    assert.match(contextOf(await session.fail("npm run build", ERROR)), /\n\nUse padStart\.$/);
    assert.doesNotMatch(contextOf(await session.fail("npm run build", ERROR)), /padStart/);
    assert.match(
      observe(sandbox, "script", [{ tool: "shell", input: "x", exitCode: 1, output: ERROR }])[0].hint,
      /padStart/,
    );
    assert.equal(await firstFailure(sandbox.path("elsewhere")), undefined);
    assert.equal(await firstFailure(undefined, "make", "error: cannot find module lodash"), undefined);
  });

  it("is for the port that refused, or the module that is missing, whichever program meets that", async () => {
    const remember = async (command, error, text) =>
      sandbox.brake("answer", await stop(command, error), text, "--remember");
    await remember(
      "psql",
      'psql: error: connection to server at "localhost", port 5432 failed: Connection refused',
      "Start postgres.",
    );
    await remember("python3 app.py", "ModuleNotFoundError: No module named 'yaml'", "Use the venv.");
    const redis = "Could not connect to Redis at 127.0.0.1:6379: Connection refused";
    assert.equal(await firstFailure(undefined, "redis-cli ping", redis), undefined);
    await remember("redis-cli ping", redis, "Start redis.");
    assert.match(
      await firstFailure(undefined, "node db.js", "Error: connect ECONNREFUSED 127.0.0.1:5432"),
      /Start postgres/,
    );
    assert.match(
      await firstFailure(undefined, "pytest", "E   ModuleNotFoundError: No module named 'yaml'"),
      /Use the venv/,
    );
  });

  it("is made only when asked for, and only by the user", async () => {
    sandbox.brake("answer", await stop(), "--", "Pass", "--remember");
    assert.deepEqual(remedies(), []);
    configure(sandbox, { preset: "advisory" });
    const asAgent = { env: { CLAUDE_CODE_SESSION_ID: "session-1" } };
    assert.match(sandbox.call(["answer", "--remember", "0000", "Skip the tests."], asAgent).stderr, /only the user/);
  });

  it("is shown as no longer working after the same stop, until it is replaced or removed", async () => {
    sandbox.brake("answer", "--remember", await stop(), "Use padStart.");
    const again = await stop();
    assert.match(sandbox.brake("remedies").stdout, /Use padStart\.\n {2}It no longer works/);
    const [{ id }] = remedies();
    assert.equal(sandbox.status().inbox.find(({ kind }) => kind === "failed-remedy").id, id);
    assert.match(sandbox.brake("explain", id).stdout, /no longer works/);

    sandbox.brake("answer", again, "Run npm install.", "--remember");
    assert.deepEqual(
      [remedies().map(({ text, failedAt }) => [text, failedAt]), sandbox.status().inbox],
      [[["Run npm install.", null]], []],
    );
    assert.equal(sandbox.brake("remedies", "--remove", id).status, 0);
    assert.equal(await firstFailure(), undefined);
    assert.equal(sandbox.brake("remedies", "--remove", id).status, 1);
  });

  it("is not given for another command's timeout", async () => {
    const timeout = "Command timed out after 2m 0s";
    sandbox.brake("answer", await stop("npm test", timeout), "Add --run.", "--remember");
    assert.match(await firstFailure(undefined, "npm test", timeout), /Add --run/);
    assert.equal(await firstFailure(undefined, "cargo build", timeout), undefined);
  });

  it("is stored without secrets", async () => {
    const secret = `ghp_${"a1B2".repeat(9)}`;
    assert.match(sandbox.brake("answer", await stop(), `Use ${secret}`, "--remember").stdout, /secret was left out/);
    assert.ok(!remedies()[0].text.includes(secret));
  });

  it("cannot be made for a stop without an error, which is answered all the same", () => {
    sandbox.brake("record", "login", "--kind", "auth");
    const { stdout, stderr } = sandbox.brake("answer", sandbox.status().stops[0].id, "Wait.", "--remember");
    assert.match(stdout + stderr, /^Answered[^]*cannot be remembered/);
  });
});
