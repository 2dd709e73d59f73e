import { lessonCases } from "../../../support/lint";

lessonCases("lesson/transient-error", {
  invalid: [
    "The registry returned 502, but it went away after a minute.",
    "npm install failed with ECONNRESET and worked on retry.",
    "The API timed out once, then it worked.",
    "接口超时，重试后就成功了。",
    "連線失敗，過了一會就恢復了。",
    "頭先連唔到，等咗陣就好返。",
  ],
  valid: ["A 502 usually goes away after a minute, so retry twice."],
});
