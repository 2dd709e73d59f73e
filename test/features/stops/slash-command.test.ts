import assert from "node:assert/strict";
import { readWords } from "../../../src/features/stops/chat/chinese-words";
import { Sandbox } from "../../support/sandbox";
import { HookedSession, times } from "../../support/scenario";

describe("/brake", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  const brake = (words, chat, agent = "hermes") =>
    JSON.parse(sandbox.call(["plugin-chat"], { input: JSON.stringify({ agent, words, chat }) }).stdout).text;
  const send = (chat, hook_event_name, fields = {}) => {
    const input = JSON.stringify({ hook_event_name, session_id: chat, chat, platform: "telegram", ...fields });
    return sandbox.call(["hook", "hermes"], { input }).stdout;
  };
  function stopIn(chat, command) {
    const result = JSON.stringify({ output: "error: no rule", exit_code: 2 });
    times(3, () => send(chat, "after-tool", { calls: [{ name: "terminal", args: { command }, result }] }));
  }

  it("shows the inbox and the day's spending, but of another chat only a count", async () => {
    stopIn("ann", "make");
    stopIn("bob", "ninja");
    await (
      await new HookedSession(sandbox).loop("cargo build /etc/hosts")
    ).reply;
    const text = brake("", "ann");
    assert.match(text, /^Stopped \(\w+\): `make` failed/);
    assert.match(text, /\n- Open stop: `Claude Code [^`]*cargo build \/etc\/hosts[^`]*` Run `brake answer \w+ TEXT`\./);
    assert.match(text, /Not shown here: 1 item[^]*All agents today: 9 calls/);
    assert.doesNotMatch(text, /ninja/);
    const { id } = sandbox.status().stops.find(({ agent }) => agent === "claude");
    assert.match(brake(`answer ${id} Delete it.`, "ann"), /No stop here has the id/);
  });

  it("shows another agent's chat nothing of this one's", () => {
    stopIn("ann", "make");
    const text = brake("", "ann", "openclaw");
    assert.match(text, /Nothing is stopped here[^]*Not shown here: 1 item/);
    assert.doesNotMatch(text, /make/);
  });

  it("pauses and resumes this chat alone", () => {
    stopIn("ann", "make");
    stopIn("bob", "ninja");
    assert.match(brake("pause soon", "ann"), /as a number/);
    assert.match(brake("pause 5", "ann"), /paused here for 5 min/);
    const paused = () => sandbox.status().sessions.flatMap(({ id, pausedUntil }) => (pausedUntil ? id : []));
    assert.deepEqual([paused(), sandbox.status().stops.map(({ session }) => session)], [["ann"], ["bob"]]);
    brake("resume", "ann");
    assert.deepEqual(paused(), []);
  });

  it("takes an answer to this chat's stop after its session has ended", () => {
    stopIn("ann", "make");
    send("ann", "end");
    assert.equal(brake("answer Use ninja.", "bob"), "Nothing is stopped here.");
    assert.match(brake("answer Use ninja.", "ann"), /gets your answer when you resume it/);
    assert.deepEqual(sandbox.status().inbox, []);
  });

  it("replies in the locale's language, or in the script of a Chinese verb", () => {
    stopIn("ann", "make");
    assert.match(brake("状态", "ann"), /^已拦停（\w+）：`make`失败了 3 次，错误为`error: no rule`。/);
    assert.match(brake("狀態", "ann"), /^已攔停/);
    assert.match(brake("繼續", "ann"), /^代理正在繼續工作/);
    assert.deepEqual(sandbox.status().stops, []);
    sandbox.env.LANG = "zh_HK.UTF-8";
    assert.equal(brake("continue", "ann"), "這裡沒有攔停。");
  });

  it("passes on a Chinese answer as it was typed, inside English words", () => {
    stopIn("ann", "make");
    assert.match(brake("答复：改用 ninja，等５分钟。", "ann"), /按你的答复继续/);
    assert.match(
      send("ann", "prompt", { text: "Go on." }),
      /You were stopped because “make” failed 3 times with “error: no rule”\. [ -~]*改用 ninja，等５分钟。/,
    );
  });

  it("takes each verb in both scripts, and what a Chinese keyboard types after it", () => {
    const cases = [
      ["状态", "狀態", "status"],
      ["答复 0123abcd改用 ninja", "答覆0123abcd：改用 ninja", "answer 0123abcd 改用 ninja"],
      ["继续。", "繼續", "continue"],
      ["继续 0123abcd 小幅", "繼續　0123abcd　小幅追加", "continue 0123abcd small"],
      ["停止智能体", "停止代理", "stop"],
      ["暂停３０分钟", "暫停 30 分鐘", "pause 30"],
      ["恢复", "恢復", "resume"],
      ["修复", "修復", "fix"],
      ["撤销", "復原", "undo"],
    ];
    for (const [simplified, traditional, words] of cases) {
      assert.deepEqual(readWords(simplified, "en"), { words, language: "zh-cn" });
      assert.deepEqual(readWords(traditional, "en"), { words, language: "zh-tw" });
    }
    const languages = ["en", "zh-cn", "zh-tw"].map((usual) => readWords("停止", usual).language);
    assert.deepEqual(languages, ["zh-cn", "zh-cn", "zh-tw"]);
    assert.deepEqual(readWords("answer 继续", "en"), { words: "answer 继续", language: "en" });
  });
});
