// Releases after 0.1.0-rc.8 cannot be installed, so a stand-in plays their side.
import assert from "node:assert/strict";
import { Sandbox } from "../../support/sandbox";
import { times } from "../../support/scenario";

const HOST = `
const listeners = {};
(await import(process.argv[1])).apply({ on: (name, listener) => (listeners[name] = listener), effect() {} });
for (const version of [0, 3, 4]) {
  const step = { agent: { session: { header: { id: "s" + version, version } } }, messages: [], signal: new AbortController().signal };
  const { messages } = await listeners["agent/pre-step"](step, async () => ({ kind: "enter", messages: [] }));
  console.log(messages[0].source.kind);
}`;

describe("a newer DeepSeek Harness", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  it("gets our messages with the kind of source that the session's format takes", () => {
    sandbox.brake("connect", "dsh");
    const args = ["--input-type=module", "-e", HOST, sandbox.path(".dsh/agent-brake.mjs")];
    assert.equal(sandbox.run(process.execPath, args).stdout, "plugin\nplugin\nplugin:agent-brake\n");
  });

  it("has its transcripts audited, and a session that it has migrated only once", () => {
    const time = Date.now();
    const failure = (id) => [
      {
        type: "assistant/message",
        time,
        seq: id,
        data: { message: { id, content: [{ type: "tool-call", id, name: "bash", arguments: '{"command":"make"}' }] } },
      },
      {
        type: "tool/result",
        time,
        data: {
          message: { role: "tool", toolCallId: id, content: [{ type: "text", text: "error: no\n[exit code: 2]" }] },
        },
      },
    ];
    const records = [
      { type: "session", version: 4, id: "s", createdAt: time },
      ...times(4, (i) => failure(`c${i}`)).flat(),
    ];
    for (const name of ["session.v3.jsonl", "session.v4.jsonl"])
      sandbox.write(`.dsh/sessions/shop/s/${name}`, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
    const { looped } = JSON.parse(sandbox.brake("audit", "--json").stdout);
    assert.deepEqual(
      looped.map(({ agent, file }) => [agent, file.split("/").at(-1)]),
      [["dsh", "session.v4.jsonl"]],
    );
  });
});
