import { codePoints } from "../../markdown/lines";
import type { Rule } from "../../rule";
import { t } from "../../../text/l10n";

export const tooLong: Rule = {
  id: "instructions/too-long",
  severity: "warning",
  why: () => t("An agent limits how long its instructions may be."),
  instead: () => t("Shorten it."),
  appliesTo: ["instructions"],
  *check({ text, lines }, { instructions }) {
    const { connected = [], limits = [] } = instructions ?? {};
    const size = codePoints(text.replaceAll("\r\n", "\n").trim());
    for (const { agent, limit, what } of limits) {
      if (size <= limit) continue;
      // A limit is only news for an agent that the user does not run.
      const severity = connected.length === 0 || connected.includes(agent) ? "warning" : "info";
      const message = `${what({ size, limit })} ${t("Shorten them.")}`;
      yield { ...lines.span(lines.at(limit)), message, severity };
    }
  },
};
