import { MAX_CONTEXT, MAX_STANDING_TEXT } from "../../../brake/instructions";
import { finding, type Finding } from "../../finding";
import { codePoints } from "../../markdown/lines";
import type { Page } from "../../markdown/page";
import { commandFindings } from "./commands";
import { completenessFindings } from "./completeness";
import type { InstructionFacts } from "./facts";
import { filteredFindings } from "./filtered-wording";
import { numberFindings } from "./numbers";

export type { InstructionFacts };

const SIZE_LIMITS = [
  { agent: "hermes", limit: MAX_STANDING_TEXT, what: "Hermes takes into its system prompt" },
  { agent: "claude", limit: MAX_CONTEXT, what: "Claude Code can be given at the start of a session" },
];

function* sizeFindings({ text, lines }: Page, connected: readonly string[]): Generator<Finding> {
  const size = codePoints(text.replaceAll("\r\n", "\n").trim());
  for (const { agent, limit, what } of SIZE_LIMITS) {
    if (size <= limit) continue;
    // A limit is only news for an agent that the user does not run.
    const severity = connected.length === 0 || connected.includes(agent) ? "warning" : "info";
    const message = `The instructions have ${size} characters, over the ${limit} that ${what}. Shorten them.`;
    yield finding("instructions/too-long", lines.span(lines.at(limit)), message, { severity });
  }
}

export function* instructionFindings(
  page: Page,
  { policy, connected, supersededBy }: InstructionFacts,
): Generator<Finding> {
  yield* numberFindings(page, policy);
  yield* completenessFindings(page, policy);
  yield* commandFindings(page);
  yield* filteredFindings(page);
  yield* sizeFindings(page, connected);
  const top = page.lines.span(0);
  if (connected.length === 0) yield finding("instructions/not-delivered", top);
  else if (supersededBy)
    yield finding(
      "instructions/not-delivered",
      top,
      `No connected agent receives this file. They receive ${supersededBy}.`,
    );
}
