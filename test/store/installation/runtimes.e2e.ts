import assert from "node:assert/strict";
import { dirname } from "node:path";
import { InstalledSession } from "../../support/installs";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { contextOf } from "../../support/scenario";

const { TEST_OLD_NODE } = process.env;

(TEST_OLD_NODE ? describe : describe.skip)("the runtime of the hooks", () => {
  let sandbox, unusable;
  beforeEach(() => {
    sandbox = new Sandbox();
    const shim = sandbox.write("shims/node", '#!/bin/sh\necho "No version is set for command node"\nexit 126', 0o700);
    unusable = `${dirname(shim)}:${dirname(TEST_OLD_NODE)}`;
    sandbox.brake("connect", "claude");
  });
  afterEach(() => sandbox.dispose());
  const pointLauncherAt = (runtime) => {
    const launcher = ".agent-brake/bin/brake";
    sandbox.write(launcher, sandbox.read(launcher).replace(/^runtime=.*/m, `runtime=${runtime}`));
    sandbox.write(".agent-brake/bin/runtimes.json", JSON.stringify({ node: runtime }));
  };
  const secondFailure = async (PATH) => {
    sandbox.env.PATH = PATH;
    const session = new InstalledSession(sandbox);
    await session.fail();
    return contextOf(await session.fail());
  };

  it("is the one that connected them, with a failing shim and Node 18 on PATH", async () => {
    assert.match(await secondFailure(unusable), /L1/);
  });

  it("is the first on PATH that works, when that one is gone", async () => {
    pointLauncherAt("/gone/node");
    assert.match(await secondFailure(`${unusable}:${dirname(process.execPath)}`), /L1/);
  });

  for (const [what, runtime] of [
    ["is gone and none on PATH works", "/gone/node"],
    ["has become too old", TEST_OLD_NODE],
  ]) {
    it(`is named in a fault, when that one ${what}`, async () => {
      pointLauncherAt(runtime);
      assert.equal(await secondFailure(unusable), undefined);
      assert.match(sandbox.status().fault, /Node\.js.* 20 or later/);
    });
  }

  it("is what the command asks for when Node 18 starts it", () => {
    const { status, stderr } = sandbox.run(TEST_OLD_NODE, [BRAKE, "record", "deploy"]);
    assert.equal(status, 1);
    assert.match(stderr, /needs Node\.js 20 or later, and .* is v18/);
  });

  it("is a real Node if the editor that installs them finds one, with the editor in reserve", async () => {
    const editor = sandbox.write(
      "code",
      `#!/bin/sh\n[ "$ELECTRON_RUN_AS_NODE" ] && exec '${process.execPath}' "$@"`,
      0o700,
    );
    const disguise = sandbox.write("as-editor.cjs", `process.versions.electron = "1"; process.execPath = "${editor}";`);
    const connect = (PATH) => {
      pointLauncherAt("/gone/node");
      sandbox.run(process.execPath, ["--require", disguise, BRAKE, "connect", "claude"], { env: { PATH } });
      return JSON.parse(sandbox.read(".agent-brake/bin/runtimes.json"));
    };
    assert.deepEqual(connect(`${unusable}:${sandbox.env.PATH}`), { node: process.execPath, editor });
    assert.deepEqual(connect(unusable), { editor });
    assert.match(await secondFailure(unusable), /L1/);
  });
});
