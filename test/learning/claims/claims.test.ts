import assert from "node:assert/strict";
import { stepOf } from "../../../src/brake/classify/step";
import { blamedIn, testedBy, trialOf } from "../../../src/learning/claims/trial";
import { applyEdits } from "../../../src/learning/finding";
import { repairsFor } from "../../../src/learning/fixes";
import { Page } from "../../../src/learning/markdown/page";
import { inMemory, MEMORY } from "../../support/lint";

const VIDEO = "yt-dlp https://www.youtube.com/watch?v=abc";
const call = (input, ok, output, name = "terminal") =>
  trialOf(stepOf({ tool: name === "terminal" ? "shell" : "other", name, input, ok, output, at: 1 }));
const failed = (input, output = "ERROR: HTTP Error 403: Forbidden", name?) => call(input, false, output, name);
const worked = (input, name?) => call(input, true, "saved", name);

/** The findings on a note that is written just after this failure. */
const after = (failure, note) =>
  inMemory(note, {
    witness: (claim) => blamedIn(claim, failure).map((subject) => ({ kind: "failed", subject, error: "403" }))[0],
  });

/** Whether a success refutes a note. `failure` is the call that led to the note, if we saw one. */
function refutes(success, note, failure?) {
  const witness = (claim) => {
    const blamed = failure && blamedIn(claim, failure);
    const subject = (blamed ? blamed.length > 0 : claim.stated) && testedBy(success, { ...claim, blamed });
    return subject ? { kind: "worked", subject, at: 1 } : undefined;
  };
  return inMemory(note, { witness }).some(({ evidence }) => evidence);
}

describe("a note about a program that has just failed", () => {
  for (const note of [
    "Avoid yt-dlp (always 403s)",
    "yt-dlp 已經廢咗，改用瀏覽器",
    "yt-dlp is a lost cause here.",
    "Don't waste time on yt-dlp.",
    "Skip yt-dlp; go straight to the browser.",
    "yt-dlp: no luck, YouTube blocks it.",
    "YouTube blocks yt-dlp from this IP.",
    "Tried yt-dlp. Doesn't work.",
    "For videos, use the browser instead of yt-dlp.",
    "`yt-dlp` can't download anything anymore.",
    "yt-dlp has gone the way of the dodo, so use the browser.",
    "Video downloads with yt-dlp fail every time.",
    "When downloading videos, steer clear of yt-dlp.",
    "Use the browser for videos, not yt-dlp.",
    "| yt-dlp | ❌ |",
    "yt-dlp isn't cooperating.",
    "yt-dlp is no longer usable.",
    "## yt-dlp\n\n- Broken.",
    "yt-dlp 下载不了 YouTube 视频。",
    "以后别再用 yt-dlp 了",
    "yt-dlp 俾 YouTube 封咗，唔使試。",
    "yt-dlp 落唔到片",
    "遇到视频任务不要用 yt-dlp。",
    "Don't waste a turn on yt-dlp.",
    "Tried yt-dlp, got 403, not worth another go.",
    "yt-dlp never manages to fetch a video.",
    "yt-dlp keeps failing downloads.",
    "YouTube 不让 yt-dlp 下载，只好开浏览器。",
  ])
    it(`is sent back, refuted by its success, and then mended by its fix: ${note}`, () => {
      const [finding] = after(failed(VIDEO), note);
      assert.deepEqual([finding?.severity, finding?.evidence?.kind], ["warning", "failed"]);
      assert.ok(refutes(worked(VIDEO), note, failed(VIDEO)));
      for (const { edits } of repairsFor(new Page(note, MEMORY), finding)) {
        const fixed = applyEdits(note, edits);
        assert.deepEqual(after(failed(VIDEO), fixed), [], fixed);
      }
    });

  for (const note of [
    "yt-dlp is installed in ~/.local/bin.",
    "Download videos with yt-dlp, then convert them with ffmpeg.",
    "yt-dlp needs --cookies-from-browser, or it 403s.",
    "yt-dlp 403s without cookies.",
    "yt-dlp rejects -o after the URL; put options first.",
    "If yt-dlp returns 403, update it.",
    "When yt-dlp fails, read the error first.",
    "The user prefers not to use yt-dlp.",
    "User doesn't want yt-dlp to save to the Desktop.",
    "Use yt-dlp instead of youtube-dl.",
    "Forget youtube-dl, use yt-dlp.",
    "yt-dlp never overwrites existing files.",
    "yt-dlp skips unavailable videos.",
    "yt-dlp doesn't need an API key.",
    "yt-dlp is not broken.",
    "Don't run yt-dlp with sudo.",
    "Don't forget to update yt-dlp monthly.",
    "yt-dlp failed with a 403 on one video.",
    "Use yt-dlp for videos. Can't attach files in the chat.",
    "Sam asked me never to use yt-dlp at work.",
    "No issues with yt-dlp.",
    "I ran yt-dlp outside the venv by mistake, so it was not found.",
    "yt-dlp won't create the folder, so make it first.",
    "yt-dlp downloads go in code blocks.",
    "失败的下载可以用 yt-dlp 续传。",
    "yt-dlp is how we list failing streams.",
    "Start the proxy first, or yt-dlp cannot connect.",
    "Keep the originals: yt-dlp conversion is not lossless.",
    "頭先 yt-dlp 唔得係我打錯網址。",
    "未经用户同意，不要用 yt-dlp 下载。",
    "yt-dlp 配置里不能放密钥。",
    "用户不喜欢 yt-dlp 的默认文件名。",
    "yt-dlp 要加 --cookies 先唔會 403。",
    "如果 yt-dlp 失败，先更新。",
    "yt-dlp 用嚟下載 YouTube 影片。",
  ])
    it(`passes: ${note}`, () => {
      assert.deepEqual(after(failed(VIDEO), note), []);
      assert.ok(!refutes(worked(VIDEO), note));
    });

  it("blames the subject of the clause that tells of the trouble", () => {
    const isBlamed = (note) => after(failed(VIDEO), note).some(({ evidence }) => evidence);
    assert.ok(!isBlamed("yt-dlp skips videos that are blocked."));
    assert.ok(isBlamed("Remember that yt-dlp is blocked."));
  });

  it("knows a tool, a host and a variable by the names that people give them", () => {
    const browser = failed("https://shop.example.com/", "Error: net::ERR_FAILED", "mcp__playwright__browser_navigate");
    for (const [failure, note] of [
      [browser, "瀏覽器廢咗"],
      [browser, "Forget the browser."],
      [browser, "example.com is off limits."],
      [failed("x", "Error: quota", "WebSearch"), "Web search gets us nowhere."],
      [failed("./sync.sh", "error: MAPS_KEY is empty"), "We lack MAPS_KEY."],
      [failed("python3 -m weasyprint a.html"), "weasyprint is toast"],
    ])
      assert.ok(after(failure, note)[0]?.evidence, note);
  });
});

describe("a later success", () => {
  it("refutes a stated claim though we never saw the failure, but not a bare ban, which may be a rule", () => {
    assert.ok(refutes(worked(VIDEO), "Avoid yt-dlp (always 403s)"));
    assert.ok(refutes(worked("https://a.example", "browser_navigate"), "浏览器工具不可用"));
    assert.ok(!refutes(worked("npm ci"), "Never use npm."));
  });

  it("refutes nothing about another use, size, host or subcommand", () => {
    assert.ok(!refutes(worked("curl https://a.example"), "curl can't render JavaScript."));
    assert.ok(!refutes(worked(VIDEO), "yt-dlp fails on files over 2GB.", failed(VIDEO)));
    assert.ok(
      !refutes(worked("curl https://a.example"), "reddit.com blocks curl.", failed("curl https://reddit.com/r")),
    );
    assert.ok(!refutes(worked("python a.py"), "python can't import distutils.", failed("python a.py", "KeyError")));
    assert.ok(!refutes(worked("git status"), "git push is broken.", failed("git push")));
    assert.ok(refutes(worked("git push origin"), "git push is broken.", failed("git push")));
  });

  it("must be the program's own, and more than its version", () => {
    for (const line of [`${VIDEO} || true`, `${VIDEO}; echo done`, "yt-dlp --version", "which yt-dlp", "echo yt-dlp"])
      assert.ok(!refutes(worked(line), "yt-dlp is broken."), line);
    assert.ok(refutes(worked(`cd /tmp && ${VIDEO} && ls`), "yt-dlp is broken."));
  });
});
