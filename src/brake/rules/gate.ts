import { t } from "../../text/l10n";
import { quote } from "../../text/quote";
import { quoted, type StopRule } from "./rule";

export const dangerous: StopRule = {
  reason: "dangerous",
  describe: (facts) => t("a write to {action} looks dangerous: {error}", quoted(facts)),
  explain: () => t('it is about to save something that the scan finds dangerous, and "gateScan" is "enforce"'),
};

export const settings: StopRule = {
  reason: "settings",
  describe: ({ action, error }) =>
    action === "counts"
      ? t("a call would change the brake's own counts: {call}", { call: quote(error) })
      : t("a call would change the brake's own {file}: {call}", { file: action, call: quote(error) }),
  explain: () => t("it is about to change the brake's settings, instructions or state"),
};
