import { whole } from "../../markdown/sentence";
import { says } from "../../phrases";
import { RECOVERY } from "../../phrases/prefilters";
import { lessonRule } from "./rule";
import { t } from "../../../text/l10n";

export const transientError = lessonRule({
  id: "lesson/transient-error",
  why: () => t("This error cleared by itself; remembering it makes the agent wary of something that works."),
  instead: () => t("Save the retry technique at most."),
  prefilter: RECOVERY,
  find(sentence) {
    const { words, text, before, leadIn, tableHeader } = sentence;
    if (!says.cleared.test(words) || !says.trouble.test(before + text)) return undefined;
    if (says.technique.test(words) || says.hypothetical.test(`${leadIn} ${tableHeader}`)) return undefined;
    return { ...whole(sentence), sure: true, signals: ["names an error that cleared"] };
  },
});
