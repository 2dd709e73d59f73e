import assert from "node:assert/strict";
import { appendFileSync, existsSync } from "node:fs";
import { parse } from "smol-toml";
import { Sandbox } from "../support/sandbox";

describe("connecting Codex and Gemini CLI", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const CONFIG = ".codex/config.toml";
  const SETTINGS = ".gemini/settings.json";
  const codeMode = () => parse(sandbox.read(CONFIG).replace(/^\uFEFF/, "")).features.code_mode;
  const doctor = () => sandbox.brake("doctor").stdout;

  for (const agent of ["codex", "gemini"]) {
    it(`leaves nothing of ${agent}'s behind in an empty home`, () => {
      for (const command of ["connect", "connect", "disconnect"]) assert.equal(sandbox.brake(command, agent).status, 0);
      assert.equal(existsSync(sandbox.path(`.${agent}`)), false);
    });
  }

  const CONFIGS = {
    "no last line end": '# Mine\nmodel = "x"',
    "a BOM and CRLF": '\uFEFF# Mine\r\n[tui]\r\ntheme = "x"\r\n',
    "a table of its own": "[features.code_mode] # mine\nenabled = true\n\n[tui]\n",
    "a dotted key": "[features]\ncode_mode.enabled = true\n",
    "a plain switch": "[features]\ncode_mode = true # mine\n",
  };
  for (const [what, own] of Object.entries(CONFIGS)) {
    it(`lengthens Codex's yield time in a config.toml with ${what}, and takes that out of the file as it then is`, () => {
      sandbox.write(CONFIG, own);
      sandbox.brake("connect", "codex");
      const connected = sandbox.read(CONFIG);
      assert.equal(codeMode().default_exec_yield_time_ms, 65 * 60_000);
      assert.equal(codeMode().enabled, own.includes("true") || undefined);
      sandbox.brake("connect", "codex");
      assert.equal(sandbox.read(CONFIG), connected);

      const later = '\n[projects."/work"]\ntrust_level = "trusted"\n';
      appendFileSync(sandbox.path(CONFIG), later);
      sandbox.brake("disconnect", "codex");
      assert.equal(sandbox.read(CONFIG), own + later);
    });
  }

  it("keeps a yield time of the user's own, and warns that it is short", () => {
    const own = "[features.code_mode]\ndefault_exec_yield_time_ms = 45000\n";
    sandbox.write(CONFIG, own);
    assert.match(sandbox.brake("connect", "codex").stdout, /holds Codex for only 45 s/);
    assert.equal(sandbox.read(CONFIG), own);
  });

  it("leaves the setting out for a Codex that would refuse to start with it", () => {
    const older = sandbox.write(
      "bin/codex",
      "#!/bin/sh\necho 'invalid type: map, expected a boolean' >&2\nexit 1\n",
      0o755,
    );
    const env = { PATH: `${older.replace(/\/codex$/, "")}:${sandbox.env.PATH}` };
    assert.match(sandbox.call(["connect", "codex"], { env }).stdout, /only 30 s/);
    assert.equal(existsSync(sandbox.path(CONFIG)), false);
  });

  it("changes nothing when config.toml cannot be read", () => {
    sandbox.write(CONFIG, 'model = "x"\nbroken\n');
    const { status, stderr } = sandbox.brake("connect", "codex");
    assert.equal(status, 1);
    assert.match(stderr, /config\.toml:2: .*left as it is/);
    assert.equal(existsSync(sandbox.path(".codex/hooks.json")), false);
  });

  it("warns of a hooks.json that Codex would ignore", () => {
    for (const own of ["\uFEFF{}", "// Mine\n{}"]) {
      sandbox.write(".codex/hooks.json", own);
      assert.match(sandbox.brake("connect", "codex").stdout, /hooks\.json:1 has a .*ignores the whole file/);
    }
  });

  it("has a doctor that knows Codex's traps", () => {
    sandbox.write(CONFIG, "[features]\nhooks = false\n");
    sandbox.brake("connect", "codex");
    appendFileSync(
      sandbox.path(CONFIG),
      `[hooks.state."${sandbox.path(".codex/hooks.json")}:stop:0:0"]\nenabled = false\n`,
    );
    const found = doctor();
    for (const trap of [/Not approved yet/, /for Stop are switched off/, /features\.hooks = false/, /shared daemon/])
      assert.match(found, trap);
    assert.match(found, /no exit code/);
  });

  it("restores Gemini CLI's settings to the byte, comments and the user's own hooks included", () => {
    const own =
      '{\n\t// Mine\n\t"hooks": { "AfterTool": [{ "hooks": [{ "type": "command", "command": "true" }] }] }\n}';
    sandbox.write(SETTINGS, own);
    sandbox.brake("connect", "gemini");
    assert.match(sandbox.read(SETTINGS), /\/\/ Mine[^]*"true"[^]*hook gemini/);
    sandbox.brake("disconnect", "gemini");
    assert.equal(sandbox.read(SETTINGS), own);
  });

  it("has a doctor that knows Gemini CLI's traps", () => {
    sandbox.brake("connect", "gemini");
    assert.match(doctor(), /Its hook passed our test[^]*not been told to trust/);
    const trust = (rules) => sandbox.write(".gemini/trustedFolders.json", JSON.stringify(rules));
    trust({ [sandbox.home]: "TRUST_PARENT" });
    assert.doesNotMatch(doctor(), /told to trust/);
    trust({ [sandbox.dir]: "TRUST_FOLDER", [sandbox.project]: "DO_NOT_TRUST" });
    assert.match(doctor(), /told to trust/);

    const settings = JSON.parse(sandbox.read(SETTINGS).replaceAll("86400000", "86400").replaceAll(" || exit 0", ""));
    sandbox.write(SETTINGS, JSON.stringify({ ...settings, hooksConfig: { disabled: ["agent-brake"] } }));
    assert.match(doctor(), /milliseconds.*only 86\.4 s[^]*exit 127[^]*hooksConfig\.disabled/);
  });
});
