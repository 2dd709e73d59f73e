import { finding, type Finding } from "../../finding";
import { codePoints } from "../../markdown/lines";
import type { Page } from "../../markdown/page";
import { commandFindings } from "./commands";
import { completenessFindings } from "./completeness";
import type { InstructionFacts } from "./facts";
import { filteredFindings } from "./filtered-wording";
import { numberFindings } from "./numbers";

export type { InstructionFacts };

function* sizeFindings({ text, lines }: Page, { connected, limits = [] }: InstructionFacts): Generator<Finding> {
  const size = codePoints(text.replaceAll("\r\n", "\n").trim());
  for (const { agent, limit, what } of limits) {
    if (size <= limit) continue;
    // A limit is only news for an agent that the user does not run.
    const severity = connected.length === 0 || connected.includes(agent) ? "warning" : "info";
    const message = `The instructions have ${size} characters, over the ${limit} that ${what}. Shorten them.`;
    yield finding("instructions/too-long", lines.span(lines.at(limit)), message, { severity });
  }
}

export function* instructionFindings(page: Page, facts: InstructionFacts): Generator<Finding> {
  const { policy, connected, supersededBy } = facts;
  yield* numberFindings(page, policy);
  yield* completenessFindings(page, policy);
  yield* commandFindings(page);
  yield* filteredFindings(page);
  yield* sizeFindings(page, facts);
  const top = page.lines.span(0);
  if (connected.length === 0) yield finding("instructions/not-delivered", top);
  else if (supersededBy)
    yield finding(
      "instructions/not-delivered",
      top,
      `No connected agent receives this file. They receive ${supersededBy}.`,
    );
}
