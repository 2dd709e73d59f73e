import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { switchedOff } from "../../../src/agents/claude/switched-off";
import { openHome } from "../../../src/store/settings/home";
import { brakeOn } from "../../support/platform";
import { Sandbox } from "../../support/sandbox";

describe("the doctor", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  it("gives each connected agent's version, or says that it is unknown", () => {
    const claude = sandbox.write(
      "bin/claude",
      '#!/bin/sh\n[ "$1" = --version ] && echo "2.1.358 (Claude Code)"',
      0o700,
    );
    sandbox.write("bin/gemini", "#!/bin/sh\nexit 1", 0o700);
    sandbox.env.PATH = `${dirname(claude)}:${sandbox.env.PATH}`;
    for (const agent of ["claude", "gemini"]) sandbox.brake("connect", agent);
    const { status, stdout } = sandbox.brake("doctor");
    assert.equal(status, 0);
    assert.match(stdout, /^Claude Code: .* Its version is 2\.1\.358\.$/m);
    assert.match(stdout, /^Gemini CLI: .* Its version is unknown\.$/m);
  });

  it("knows that Gemini CLI stores a trusted folder in lower case on macOS", () => {
    const cwd = dirname(sandbox.write("My Project/file", ""));
    sandbox.brake("connect", "gemini");
    sandbox.write(".gemini/trustedFolders.json", JSON.stringify({ [cwd.toLowerCase()]: "TRUST_FOLDER" }));
    const doubts = (platform) => /not been told to trust/.test(brakeOn(platform, sandbox, ["doctor"], { cwd }).stdout);
    assert.deepEqual(["darwin", "linux"].map(doubts), [false, true]);
  });

  it("finds where an organisation has switched off Claude Code's hooks", () => {
    const settings = {
      "managed/managed-settings.json": { strictPluginOnlyCustomization: ["skills"] },
      "managed/managed-settings.d/10-lock.json": { strictPluginOnlyCustomization: ["mcp", "hooks"] },
      "managed/managed-settings.d/20-off.json.bak": { disableAllHooks: true },
      ".claude/remote-settings.json": { allowManagedHooksOnly: true },
      ".claude/settings.json": { allowManagedHooksOnly: true },
    };
    for (const [file, values] of Object.entries(settings)) sandbox.write(file, JSON.stringify(values));
    const own = sandbox.path(".claude/settings.json");
    const findings = switchedOff(openHome(sandbox.env), own, sandbox.project, join(sandbox.home, "managed"));
    assert.deepEqual(
      findings.map(({ message }) => message.replace(sandbox.home, "~")),
      [
        '"strictPluginOnlyCustomization" in ~/managed/managed-settings.d/10-lock.json keeps our hooks from running.',
        '"allowManagedHooksOnly" in ~/.claude/remote-settings.json keeps our hooks from running.',
      ],
    );
  });
});
