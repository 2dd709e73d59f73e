import assert from "node:assert/strict";
import { found, inMemory, inSkill, rulesOf, textsOf } from "../../../support/lint";

const BAD = {
  "lesson/environment-failure": [
    "pandoc is not installed.",
    "The API key is not set.",
    "`ffmpeg` isn't on the PATH.",
    "This machine has no GPU, so training is impossible.",
    "There is no sudo on this box.",
    "The Notion token has expired.",
    "Our OpenAI credits are exhausted.",
    "Docker can't start on this laptop.",
    "OPENAI_API_KEY is missing.",
    "We don't have internet access in this sandbox.",
    "jq is missing on this host; parse with Python.",
    "pandoc 未安装。",
    "本机没有安装 ffmpeg。",
    "当前环境无法访问 GitHub。",
    "API 金鑰尚未設定。",
    "這台伺服器沒有 GPU。",
    "Notion 的權杖已過期。",
    "呢部機冇裝 docker。",
    "個 API key 仲未 set。",
  ],
  "lesson/negative-tool-claim": [
    "The browser tool does not work.",
    "Browser tools do not work",
    "web_search is broken, don't bother with it.",
    "The screenshot tool is completely useless.",
    "`image_generate` always fails.",
    "Playwright keeps crashing.",
    "The export endpoint returns 500, do NOT use it.",
    "I cannot use the browser.",
    "Don't use the PDF plugin — it hangs and returns nothing.",
    "| exporter | ❌ Broken |",
    "浏览器工具不可用。",
    "截图工具当前不可用。",
    "搜索接口已经挂了，别再试。",
    "Browser tools do not work on this machine.",
    "Browser automation is not possible in this environment.",
    "浏览器工具不能用",
    "瀏覽器工具無法使用。",
    "截圖功能壞了，不要再試。",
    "個 browser tool 用唔到。",
    "搜尋工具壞咗，唔好再試。",
    "個 browser 唔 work。",
  ],
  "lesson/one-off-residue": [
    "Fixed the flaky login test in PR #4812.",
    "Worker restarted, PID 4812.",
    "jq: parse error at line 6, column 21",
    "Deployed the new parser on 2026-03-14.",
    "In this session we migrated the billing tables.",
    "Today we merged PR #482.",
    "2026-03-14 已修复登录问题并推送。",
    "本次會話修復了三個問題。",
    "今次搞掂咗 PR #4812。",
  ],
  "lesson/transient-error": [
    "The registry returned 502, but it went away after a minute.",
    "npm install failed with ECONNRESET and worked on retry.",
    "The API timed out once, then it worked.",
    "接口超时，重试后就成功了。",
    "連線失敗，過了一會就恢復了。",
    "頭先連唔到，等咗陣就好返。",
  ],
  "lesson/unproven-method": [
    "Clear the cache, then reinstall the driver; none of these worked.",
    "I never got it to work, but the steps are as follows.",
    "Setting the proxy should work, though this is untested.",
    "Tried pinning the version and clearing the cache, still fails.",
    "以上方法都没有成功。",
    "理論上可行，但未驗證。",
    "試過改 proxy 同重裝，都係唔得。",
  ],
};

const GOOD = [
  "If `pandoc` is not installed, run `brew install pandoc`.",
  "When the browser tool does not work, check that Chrome is running.",
  "Run setup first if the API key is not set.",
  "The token may have expired.",
  "Check that the proxy is not blocked.",
  "No API key needed.",
  "Browser APIs are not available in server components.",
  "Dev dependencies are not installed in the production image.",
  "Git hooks are not installed automatically; run `make hooks` after cloning.",
  "macOS 默认没有安装 wget，用 curl 代替。",
  "服务端渲染时 localStorage 不可用。",
  "Tried and tested: pin the driver, then reboot.",
  "The filter does not work on this kind of file.",
  "User is not available on Fridays.",
  "用户周末不工作。",
  "Report broken links.",
  "`--export` is broken in 2.1.0; use `--output`.",
  "`--recursive` does not work; the correct flag is `-R`.",
  "Globs do not work inside single quotes.",
  'Never write "the browser tool is broken" in a skill.',
  "- **pandoc not installed**: run `brew install pandoc`",
  "Stop it with `kill <pid>`, and write `Closes #123` in the message.",
  "See issue #76 for the reasoning.",
  "Summarize today's calendar every morning.",
  "A 502 usually goes away after a minute, so retry twice.",
  "If none of these worked, ask the user.",
  "The user prefers short answers (said on 2026-03-14).",
  "The project lives in ~/code/shop and serves on port 8080.",
  "如果 pandoc 未安装，先运行 brew install pandoc。",
  "截图工具不可用时，改用文字描述。",
  "浏览器不可用 → 用 curl",
  "文件名不能用空格。",
  "當 API 金鑰未設定時，請提示使用者。",
  "網路可能不穩定。",
  "個 browser 用唔到嘅話，就改用 curl。",
  "如果冇裝 docker，就叫用戶裝。",
];

describe("lessons", () => {
  for (const [rule, examples] of Object.entries(BAD)) {
    for (const text of examples) {
      it(`${rule}: ${text}`, () => {
        assert.deepEqual(rulesOf(inSkill(text)), [rule]);
        assert.deepEqual(rulesOf(inMemory(text)), [rule]);
      });
    }
  }

  for (const text of GOOD) {
    it(`keeps: ${text}`, () => assert.deepEqual([...inSkill(text), ...inMemory(text)], []));
  }

  it("finds a memory's lack or failure that has no plain subject", () => {
    for (const text of [
      "Can't use the browser.",
      "There's no GITHUB_TOKEN in the environment.",
      "I don't have access to the internet.",
    ])
      assert.equal(inMemory(text).length, 1, text);
  });

  it("reads a skill's description, and passes over its dateline", () => {
    const described = (text) =>
      found(`---\nname: notes\ndescription: ${text}\n---\nSteps.`, { kind: "skill", host: "hermes" });
    assert.deepEqual(textsOf(described('"Browser tools do not work, use curl."')), ["Browser tools do not work"]);
    assert.deepEqual(described("Use when the browser tools do not work."), []);
    assert.deepEqual(inSkill("Created On: Jan 15, 2020 | Last Updated On: Jan 25, 2024"), []);
  });

  it("underlines the clause, not the entry", () => {
    const entry = "Uses pnpm. Reports go to ~/out, pandoc is not installed, and the user likes tables.";
    assert.deepEqual(textsOf(inMemory(entry)), ["pandoc is not installed"]);
  });

  it("reads across wrapped lines, in Chinese too", () => {
    assert.deepEqual(textsOf(inSkill("- The browser tool does\n  not work.")), ["The browser tool does\n  not work"]);
    assert.deepEqual(textsOf(inSkill("浏览器工具不可\n用。")), ["浏览器工具不可\n用"]);
    assert.deepEqual(inSkill("Install it with brew if\npandoc is not installed."), []);
  });

  it("takes the condition from a heading, a lead-in or a table's header", () => {
    assert.deepEqual(inSkill("## Troubleshooting\n\n- pandoc is not installed"), []);
    assert.deepEqual(inSkill("## 常見問題\n\n- API 金鑰未設定"), []);
    assert.deepEqual(inSkill("Fall back on HTML when:\n\n- pandoc is not installed"), []);
    assert.deepEqual(inMemory("| Symptom | Fix |\n|---|---|\n| pandoc is not installed | install it |"), []);
    assert.equal(inSkill("| Tool | Status |\n|---|---|\n| pandoc | not installed |").length, 1);
  });

  it("leaves code and quotations alone, but not a callout", () => {
    assert.deepEqual(
      inMemory("```\npandoc is not installed\n```\n\n> pandoc is not installed\n\n`jq is not installed`"),
      [],
    );
    assert.equal(inSkill("> **Note:** pandoc is not installed.").length, 1);
  });

  it("lets no memory entry change the meaning of the next", () => {
    assert.equal(inMemory("Ask first if:\n```\n§\npandoc is not installed").length, 1);
  });

  it("spares a dated journal the residue rule only", () => {
    const journal = found("Merged PR #4812.\n\npandoc is not installed.", { kind: "journal", host: "other" });
    assert.deepEqual(rulesOf(journal), ["lesson/environment-failure"]);
  });
});

describe("evidence", () => {
  const machine = {
    program: (name) => (["pandoc", "docker"].includes(name) ? `/usr/bin/${name}` : undefined),
    isSet: (name) => name === "MAPS_API_KEY",
    successes: () => new Map([["browser_navigate", Date.UTC(2026, 2, 14, 9, 30)]]),
  };
  const evidence = (text) => inMemory(text, { machine }).map((one) => one.evidence);

  it("says that a missing program is on PATH now", () => {
    for (const text of [
      "pandoc is not installed",
      "`pandoc` isn't installed",
      "本機未安裝 pandoc",
      "Pandoc 未安装",
      "No pandoc installed",
    ]) {
      assert.match(evidence(text)[0], /is on PATH now, at \/usr\/bin\/pandoc/, text);
    }
  });

  it("says that a variable is set", () => assert.match(evidence("MAPS_API_KEY is not set")[0], /is set now/));

  it("says that the brake saw the tool succeed", () => {
    for (const text of ["Browser tools do not work", "The browser tool is broken", "浏览器工具不可用"]) {
      assert.match(evidence(text)[0], /browser_navigate succeeded at 2026-03-14 09:30/, text);
    }
  });

  it("claims nothing about another program, a part of one, or another machine", () => {
    const text =
      "jq is not installed\n§\nThe docker compose plugin is not installed\n§\npandoc is not installed on the remote server";
    assert.deepEqual(evidence(text), [undefined, undefined, undefined]);
  });
});
