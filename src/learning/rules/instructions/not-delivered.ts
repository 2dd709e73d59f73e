import type { Rule } from "../../rule";
import { t } from "../../../text/l10n";

export const notDelivered: Rule = {
  id: "instructions/not-delivered",
  severity: "info",
  why: () => t("No connected agent receives this file."),
  instead: () => t('Run "Agent Brake: Connect Agent…", or `brake connect AGENT`.'),
  appliesTo: ["instructions"],
  usesMachine: true,
  *check({ lines }, { instructions }) {
    if (instructions?.connected.length === 0) yield lines.span(0);
    else if (instructions?.supersededBy)
      yield {
        ...lines.span(0),
        message: `${this.why()} ${t("They receive {file}.", { file: instructions.supersededBy })}`,
      };
  },
};
