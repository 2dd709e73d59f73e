import assert from "node:assert/strict";
import { version } from "../../package.json";
import { BRAKE, Sandbox } from "../support/sandbox";

describe("the brake command", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  it("has help and a version", () => {
    assert.equal(sandbox.brake("--version").stdout, `${version}\n`);
    assert.match(sandbox.brake("--help").stdout, /record.*\n.*check/);
    assert.match(sandbox.brake("record", "--help").stdout, /--kind/);
  });

  it("lists the everyday commands first, and those for hooks last", () => {
    const groups = sandbox.brake("--help").stdout.split("\n\n");
    assert.match(groups[3], /^Every day:\n {2}status[^]*\n {2}report[^]*\n {2}answer/);
    assert.match(groups.at(-1), /^Called by agents and editors:\n {2}hook/);
  });

  it("follows the locale in its help, its complaints and its results", () => {
    const said = (LANG, ...args) => sandbox.call(args, { env: { LANG } });
    assert.match(said("zh_CN.UTF-8", "--help").stdout, /^用法： brake[^]*日常使用/);
    assert.match(said("zh_HK.UTF-8", "status").stdout, /^正常：沒有失敗的動作/);
    const { status, stderr } = said("zh_CN.UTF-8", "statu");
    assert.equal(status, 64);
    assert.match(stderr, /没有 'statu' 这个命令[^]*你是不是想输入 status/);
  });

  it("answers an agent in English, whatever the locale", () => {
    const env = { LANG: "zh_CN.UTF-8", CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "one" };
    assert.match(sandbox.call(["status"], { env }).stdout, /^OK: /);
  });

  it("exits 64 for a wrong call, never 2", () => {
    const wrong = [
      [],
      ["nope"],
      ["check"],
      ["check", ""],
      ["check", "a", "b"],
      ["record", "a", "--kind", "x"],
      ["reset"],
      ["reset", "a", "--all"],
      ["answer", "id"],
      ["answer", "id", " "],
      ["connect", "x"],
      ["pause", "--minutes", "soon"],
    ];
    for (const args of wrong) assert.equal(sandbox.brake(...args).status, 64, args.join(" "));
  });

  it("exits 1 for an unknown stop or session", () => {
    for (const args of [
      ["answer", "f00", "text"],
      ["continue", "f00"],
      ["halt", "../f00"],
      ["pause", "--session", "f00"],
    ]) {
      const { status, stderr } = sandbox.brake(...args);
      assert.deepEqual([status, stderr.includes("f00")], [1, true]);
    }
  });

  it("names a bad setting with its line, and keeps its default and the good settings in force", () => {
    sandbox.write(".agent-brake/config.json", '{\n  // mine\n  "namedLimit": 1,\n  "firstHint": "soon",\n}');
    const { stdout, stderr } = sandbox.brake("record", "deploy");
    assert.match(stderr, /config\.json:4: "firstHint" must be a whole number.*2 is in force/);
    assert.match(stdout, /level 0.*\nSTOP/);
  });

  it("is silent while switched off", () => {
    sandbox.write(".agent-brake/config.json", '{ "enabled": false }');
    assert.equal(sandbox.brake("record", "deploy", "--kind", "auth").stdout, "");
    assert.equal(sandbox.brake("check", "deploy").status, 0);
  });

  it("runs the demo, in which a typed answer reaches the agent", () => {
    const { status, stdout } = sandbox.run(process.execPath, [BRAKE, "demo"], { input: "Use padStart.\n" });
    assert.equal(status, 0);
    assert.match(stdout, /Cannot find module[^]*\[Agent Brake L1\][^]*STOP[^]*answered:\s+Use padStart\.[^]*007/);
    assert.deepEqual(sandbox.status().sessions, []);
  });
});
