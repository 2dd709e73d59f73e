import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync } from "node:fs";
import { parse } from "yaml";
import { ENABLED_PLUGINS as KEY } from "../../../src/agents/hermes/config";
import { withItem, withoutEmptyKey, withoutItem } from "../../../src/agents/kit/yaml-edit";
import { Sandbox } from "../../support/sandbox";
import { times } from "../../support/scenario";

const CONFIG = ".hermes/config.yaml";

describe("Hermes' config.yaml", () => {
  const layouts = [
    "",
    "# only a comment\n",
    "model:   mine   # aligned\n",
    "\uFEFFmodel: mine\r\nplugins:\r\n  enabled:\r\n    - other\r\n",
    "plugins:\n  enabled:\n  - other # keep\n  disabled: []\nmodel: mine\n",
    "plugins:\n    disabled: [old]\n",
    "plugins:\n  enabled: []   # none yet\n",
    "plugins: { enabled: [other, 'another'] }\n",
    "plugins:\nmodel: mine\n",
    "plugins:\n  enabled:\nmodel: mine\n",
  ];
  for (const text of layouts) {
    it(`gains and loses our plugin with nothing else changed: ${JSON.stringify(text)}`, () => {
      const connected = withItem("f", text, KEY, "ours");
      assert.ok(parse(connected).plugins.enabled.includes("ours"));
      assert.equal(withoutEmptyKey("f", withoutItem("f", connected, KEY, "ours"), KEY, text), text);
    });
  }

  it("keeps its meaning and comments in layouts that take more than an insertion", () => {
    for (const text of [
      "# mine\nbase: &p [other]\nplugins:\n  enabled: *p\n",
      "# mine\n{ base: [other] }",
      "# mine\nbase: [other]\nplugins: ~",
      "# mine\nbase: [other]\nplugins: {}",
    ]) {
      const connected = withItem("f", text, KEY, "ours");
      assert.deepEqual(
        [parse(connected).base, parse(connected).plugins.enabled.at(-1), connected.includes("# mine")],
        [["other"], "ours", true],
      );
    }
  });
});

describe("brake connect hermes", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox("my home")));
  afterEach(() => sandbox.dispose());
  const connect = (...flags) => sandbox.brake("connect", "hermes", ...flags);
  const tree = () =>
    readdirSync(sandbox.path(".hermes"), { recursive: true })
      .sort()
      .map((name) => [name, statSync(sandbox.path(`.hermes/${name}`)).isFile() && sandbox.read(`.hermes/${name}`)]);

  it("covers every profile, is idempotent, and is undone to the byte", () => {
    sandbox.write(CONFIG, "# mine\nmodel: x   # aligned");
    sandbox.write(".hermes/profiles/work/SOUL.md", "Be brief.");
    sandbox.write(".hermes/memories/MEMORY.md", "Uses pnpm");
    const before = tree();
    connect("--memory");
    const connected = tree();
    assert.deepEqual(parse(sandbox.read(".hermes/profiles/work/config.yaml")).plugins.enabled, ["agent-brake"]);
    assert.match(sandbox.read(".hermes/memories/MEMORY.md"), /^Uses pnpm\n§\nAgent Brake is on[^\n]*$/);
    connect("--memory");
    assert.deepEqual(tree(), connected);
    sandbox.brake("disconnect", "hermes");
    assert.deepEqual(tree(), before);
  });

  it("keeps what the user has changed since, and leaves memory alone unless asked", () => {
    sandbox.write(CONFIG, "# mine\nmodel: x\n");
    connect();
    assert.equal(existsSync(sandbox.path(".hermes/memories")), false);
    sandbox.write(CONFIG, `${sandbox.read(CONFIG)}theme: dark # new\n`);
    sandbox.write(".hermes/system-instructions/self-regulation.md", "Mine.");
    sandbox.brake("disconnect", "hermes");
    assert.deepEqual(
      [sandbox.read(CONFIG), sandbox.read(".hermes/system-instructions/self-regulation.md")],
      ["# mine\nmodel: x\ntheme: dark # new\n", "Mine."],
    );
  });

  it("lets the plugin start a turn in a chat, unless the user has said otherwise, and takes that back", () => {
    for (const text of ["plugins:\n  entries:\n    other:\n      key: 1 # mine\n", "plugins:\n  disabled: []\n"]) {
      sandbox.write(CONFIG, text);
      assert.match(connect().stdout, /may start a turn in a chat/);
      assert.deepEqual(parse(sandbox.read(CONFIG)).plugins.entries["agent-brake"], { allow_gateway_injection: true });
      sandbox.write(CONFIG, `${sandbox.read(CONFIG)}theme: dark\n`);
      sandbox.brake("disconnect", "hermes");
      assert.equal(sandbox.read(CONFIG), `${text}theme: dark\n`);
    }
    sandbox.write(CONFIG, "plugins:\n  entries:\n    agent-brake: { allow_gateway_injection: false }\n");
    sandbox.write(".hermes/gateway_state.json", "{}");
    connect();
    assert.match(sandbox.brake("doctor").stdout, /waits for your next message[^]*allow_gateway_injection to true/);
  });

  it("has a doctor that knows the bad versions, and what isolation takes away", () => {
    sandbox.write(CONFIG, "plugins:\n  isolation: host\n");
    connect();
    sandbox.env.PATH = `${sandbox.path("bin")}:${sandbox.env.PATH}`;
    const doctorWith = (version) => {
      sandbox.write("bin/hermes", `#!/bin/sh\necho 'Hermes Agent v${version} (2026.9.14)'`, 0o755);
      return sandbox.brake("doctor").stdout;
    };
    assert.match(doctorWith("0.21.3"), /Hermes 0\.21\.3 drops[^]*0\.21\.4 or later/);
    const good = doctorWith("0.21.4");
    assert.doesNotMatch(good, /drops/);
    assert.match(good, /isolation to host.*cannot hold the agent/);
  });

  it("changes nothing when any profile's file cannot be parsed, and names the line", () => {
    sandbox.write(CONFIG, "model: x\n");
    sandbox.write(".hermes/profiles/work/config.yaml", "model: x\nkey: a: b\n");
    const before = tree();
    const { status, stderr } = connect();
    assert.deepEqual([status, tree()], [1, before]);
    assert.match(stderr, /work\/config\.yaml:2: not valid YAML/);
  });

  it("records HERMES_HOME, so that a process without it agrees", () => {
    sandbox.env.HERMES_HOME = sandbox.path("elsewhere");
    connect();
    delete sandbox.env.HERMES_HOME;
    sandbox.brake("record", "deploy");
    assert.deepEqual(readdirSync(sandbox.path("elsewhere/state/brake")), ["deploy.json"]);
    sandbox.brake("disconnect", "hermes");
    assert.deepEqual(readdirSync(sandbox.path("elsewhere")), ["state"]);
  });

  it("installs the scripts that skills call", () => {
    connect();
    const script = (...args) => sandbox.run(sandbox.path(".hermes/scripts/brake.sh"), args);
    times(3, () => script("record", "two words"));
    assert.equal(script("check", "two words").status, 2);
    assert.match(
      sandbox.run(sandbox.path(".hermes/hooks/session-start.sh"), []).stdout,
      /^BRAKE SYSTEM IS ACTIVE[^]*two words[^]*Hard rules/,
    );
    script("reset", "two words");
    assert.match(script("status").stdout, /^OK/);
  });

  it("replaces a user's own script only when asked, and gives it back", () => {
    const file = sandbox.write(".hermes/scripts/brake.sh", "echo mine", 0o755);
    assert.match(connect().stdout, /Your own .*brake\.sh is there.*--replace-scripts/);
    assert.equal(sandbox.read(file), "echo mine");
    assert.equal(
      sandbox.read(/replaced; its backup is (.*)\./.exec(connect("--replace-scripts").stdout)[1]),
      "echo mine",
    );
    assert.match(sandbox.read(file), /Installed by Agent Brake/);
    sandbox.brake("disconnect", "hermes");
    assert.equal(sandbox.read(file), "echo mine");
  });

  it("has a doctor that names a dead prefill, a disabled plugin and a new profile", () => {
    sandbox.write(".hermes/rules.md", "Mind the gap.");
    sandbox.write(CONFIG, "agent:\n  prefill_messages_file: ~/.hermes/rules.md\n");
    assert.match(sandbox.brake("doctor").stdout, /Hermes: not connected\n.*ignores prefill_messages_file/);
    connect();
    const healthy = sandbox.brake("doctor");
    assert.deepEqual([healthy.status, /Hermes: connected. Its hook passed our test/.test(healthy.stdout)], [0, true]);
    sandbox.write(CONFIG, `${sandbox.read(CONFIG)}  disabled: [agent-brake]\n`);
    sandbox.write(".hermes/profiles/new/config.yaml", "");
    const { status, stdout } = sandbox.brake("doctor");
    assert.equal(status, 1);
    assert.match(stdout, /plugin is disabled[^]*brake connect hermes[^]*profiles\/new does not have our plugin/);
    connect();
    assert.equal(sandbox.brake("doctor").status, 0);
  });
});
