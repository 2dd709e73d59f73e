import { lessonCases } from "../../../support/lint";

lessonCases("lesson/one-off-residue", {
  invalid: [
    "Fixed the flaky login test in PR #4812.",
    "Worker restarted, PID 4812.",
    "jq: parse error at line 6, column 21",
    "In this session we migrated the billing tables.",
    "Today we merged PR #482.",
    "本次會話修復了三個問題。",
    "今次搞掂咗 PR #4812。",
  ],
  suspected: ["2026-03-14 已修复登录问题并推送。", "Deployed the new parser on 2026-03-14."],
  valid: [
    "## Changelog\n\n- 2026-01-19: fixed the crash in PR #4812",
    "Generated: 2026-04-02",
    "Never deploy on Fridays. Learned after the 2026-02-03 outage, PR #4812.",
    "**Why:** we reverted PR #4812 on 2026-02-03.",
    "We moved to pnpm in PR #4812; do not use npm.",
    "Stop it with `kill <pid>`, and write `Closes #123` in the message.",
    "See issue #76 for the reasoning.",
    "Summarize today's calendar every morning.",
    "The user prefers short answers (said on 2026-03-14).",
    "The project lives in ~/code/shop and serves on port 8080.",
  ],
});
