import { appendFileSync } from "node:fs";
import type { RunResult } from "../features/run/run";
import { whyStopped } from "../features/status/stop-text";
import type { Environment } from "../store/settings/home";
import { messageOf } from "../system/files";
import { annotation, withoutCommands } from "../text/annotation";
import { printable } from "../text/excerpt";
import { amountText, spanText } from "../text/figures";
import { warn } from "./output";
import { t } from "../text/l10n";
import { sentences, withCommas } from "../text/punctuation";

// What `brake run` says when it ends. All of it goes to stderr, since stdout is the agent's.

function figuresOf({ spent }: RunResult): string[] {
  const dollars = amountText("dollars", spent.dollars);
  return [
    amountText("calls", spent.calls),
    amountText("tokens", spent.tokens),
    spent.models?.some(({ estimated }) => estimated) ? t("{dollars} at a guessed price", { dollars }) : dollars,
    spanText(spent.minutes * 60_000),
  ];
}

function failureOf({ stop, session, causes }: RunResult): string | undefined {
  if (stop)
    return withoutCommands(
      printable(
        t("The agent was stopped: {why}. For details: brake explain {id}", { why: whyStopped(stop), id: stop.id }),
      ),
    );
  if (session !== undefined) return undefined;
  const usual = t(
    "The command may have started no agent that we know, started it with its hooks switched off, or given it another home or environment.",
  );
  return sentences(t("No agent was heard from, so nothing was braked."), sentences(...causes) || usual);
}

function stepSummary(result: RunResult): string {
  const failure = failureOf(result);
  const table = [[t("Calls"), t("Tokens"), t("Dollars"), t("Time")], ["---", "---", "---", "---"], figuresOf(result)];
  // Indented, an agent's text is shown as it is, and never as Markdown or HTML.
  const verdict = failure === undefined ? t("The agent was not stopped.") : failure.replace(/^/gm, "    ");
  return `\n### Agent Brake\n\n${verdict}\n\n${table.map((row) => `| ${row.join(" | ")} |\n`).join("")}`;
}

export function reportRun(result: RunResult, env: Environment): void {
  const failure = failureOf(result);
  if (failure !== undefined) warn(failure);
  if (failure !== undefined && env.GITHUB_ACTIONS === "true")
    process.stderr.write(`${annotation("error", { title: "Agent Brake" }, failure)}\n`);
  try {
    if (env.GITHUB_STEP_SUMMARY) appendFileSync(env.GITHUB_STEP_SUMMARY, stepSummary(result));
  } catch (error) {
    warn(t("The step summary could not be written: {cause}", { cause: messageOf(error) }));
  }
  warn(withCommas(figuresOf(result)));
}
