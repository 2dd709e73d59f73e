import { whole } from "../../markdown/sentence";
import { says } from "../../phrases";
import { ATTEMPT } from "../../phrases/prefilters";
import { lessonRule } from "./rule";
import { t } from "../../../text/l10n";

export const unprovenMethod = lessonRule({
  id: "lesson/unproven-method",
  why: () => t("This was never seen to work; the agent will follow it as though it were a method."),
  instead: () => t("Save only what is known to work."),
  prefilter: ATTEMPT,
  find(sentence) {
    const { words, leadIn, tableHeader } = sentence;
    if (!says.unproven.test(words) || says.supposes.test(words) || /\?$|→/.test(words)) return undefined;
    if (says.hypothetical.test(`${leadIn} ${tableHeader}`)) return undefined;
    return { ...whole(sentence), sure: true, signals: ["says that it never worked"] };
  },
});
