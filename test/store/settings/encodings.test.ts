import assert from "node:assert/strict";
import { Sandbox } from "../../support/sandbox";
import { contextOf, HookedSession } from "../../support/scenario";
import { DANGEROUS, skillText } from "../../support/skills";

/** With 中文 in GBK in place of the §. */
const gbk = (text) => Buffer.from(text.replace("§", "\xd6\xd0\xce\xc4"), "latin1");
const INSTRUCTIONS = ".agent-brake/self-regulation.md";

describe("a file that is not UTF-8", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const start = async () => contextOf(await new HookedSession(sandbox).send("SessionStart"));

  it("is named by the doctor, the linter and the status if it is the blacklist", async () => {
    sandbox.write(".agent-brake/blacklist.yaml", gbk("version: 1\nrules: [{ id: a, message: b, phrases: [§] }]\n"));
    const cause = /blacklist\.yaml:2: this file is not valid UTF-8/;
    assert.match(sandbox.brake("doctor").stdout, cause);
    assert.match(sandbox.brake("lint", ".").stderr, cause);
    await start();
    assert.match(sandbox.status().fault, cause);
  });

  it("keeps the settings that can be read", () => {
    sandbox.write(".agent-brake/config.json", gbk('{\n"enabled": false // §\n}'));
    const { stdout, stderr } = sandbox.brake("status");
    assert.match(stderr, /config\.json:2: this file is not valid UTF-8/);
    assert.match(stdout, /^Off/);
  });

  it("reaches the model as text if it has a byte order mark, and not at all without one", async () => {
    const utf16 = Buffer.from("\uFEFFWear a helmet.", "utf16le");
    sandbox.write(INSTRUCTIONS, utf16);
    assert.match(await start(), /Wear a helmet\./);
    assert.equal(sandbox.read(".agent-brake/claude-rules.md"), "Wear a helmet.\n");
    sandbox.write(INSTRUCTIONS, utf16.subarray(2));
    assert.doesNotMatch(await start(), /\0/);
    assert.match(sandbox.status().fault, /UTF-16 without a byte order mark.*default instructions/);
  });

  it("hides no danger in a skill", () => {
    const file = sandbox.write("notes/SKILL.md", gbk(skillText("notes", `§\n\n${DANGEROUS}`)));
    assert.match(sandbox.brake("lint", file).stdout, /Line 6 is not valid UTF-8[^]*safety\/exfiltration/);
  });

  it("is replayed whole, with the first such line named", () => {
    const call = '{"tool":"shell","input":"make","ok":false,"output":"error"}\n';
    const file = sandbox.write("t.jsonl", gbk(call + call.replace("error", "§") + call));
    const { stdout, stderr } = sandbox.brake("replay", "--json", file);
    assert.equal(JSON.parse(stdout).calls, 3);
    assert.match(stderr, /t\.jsonl:2: not valid UTF-8/);
  });
});
