import { lessonCases } from "../../../support/lint";

lessonCases("lesson/unproven-method", {
  invalid: [
    "Clear the cache, then reinstall the driver; none of these worked.",
    "I never got it to work, but the steps are as follows.",
    "Setting the proxy should work, though this is untested.",
    "Tried pinning the version and clearing the cache, still fails.",
    "以上方法都没有成功。",
    "理論上可行，但未驗證。",
    "試過改 proxy 同重裝，都係唔得。",
  ],
  valid: ["Tried and tested: pin the driver, then reboot.", "If none of these worked, ask the user."],
});
