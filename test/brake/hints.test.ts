import assert from "node:assert/strict";
import { reportsFailure } from "../../src/brake/classify/reports-failure";
import { edit, fail, NAMES, pass, play, story, times } from "./story";

describe("a hint", () => {
  const outputs = {
    "src/a.go:3:1: x is unused": "[lint] ERROR task failed",
    "Type error: id is no number": "ERROR  run failed: command  exited (1)",
    "! [rejected] main -> main (fetch first)": "error: failed to push some refs to 'origin'",
    "No schema was given": "make: *** [all] Error 1",
    "错误：缺少配置文件": "Process finished with exit code 2",
  };
  for (const [error, wrapper] of Object.entries(outputs)) {
    it(`quotes the error, and not “${wrapper}”`, () => {
      assert.ok(play(times(2, fail("just ci", `${error}\n${wrapper}`))).hints[0].text.includes(`“${error}”`));
    });
  }

  it("quotes an edit's error, and not the code in it", () => {
    const missed = { ...edit(1), ok: false, output: 'Text not found.\nstatus: "failed"' };
    assert.match(play(times(2, missed)).hints[0].text, /“Text not found.”/);
  });

  it("says that a call failed twice only if it ran twice", () => {
    const textOf = (...calls) => play(calls.map((call) => fail(call, "error: no linker"))).hints[0].text;
    assert.match(textOf("cc a", "cc a"), /“cc a” has failed 2 times/);
    assert.match(textOf("cc a", "cc a -v"), /2 attempts have failed .*the last was “cc a -v”/);
  });

  const work = times(4, (i) => pass(`./${NAMES[i]}`));
  const ways = [
    [fail("pip install httpx", "error: externally managed"), pass("uv pip install httpx")],
    [fail("python build.py", "python: command not found"), pass("python3 build.py")],
    [{ ...edit(1), ok: false, output: "Text not found." }, pass("sed -i s/a/b/ ./src/app.ts")],
  ];
  for (const [failure, way] of ways) {
    it(`does not bring up a failure that “${way.input}” got round`, () => {
      assert.equal(story([failure, failure, way, ...work]), "L1 at 2");
      assert.equal(story([failure, failure, ...work]), "L1 at 2, unreported at 5");
    });
  }
});

describe("a report of a failure", () => {
  for (const words of [
    "构建失败了，缺少依赖",
    "測試沒有通過",
    "ビルドできませんでした",
    "Сборка завершилась ошибкой",
    "Der Build ist fehlgeschlagen",
  ])
    it(`is: ${words}`, () => assert.ok(reportsFailure(words)));
  for (const words of [
    "任务已经顺利完成",
    "全部通过，没有任何错误",
    "エラーはありません。完了です",
    "모두 완료했습니다",
    "Всё готово, без ошибок",
  ])
    it(`is not: ${words}`, () => assert.ok(!reportsFailure(words)));
});
