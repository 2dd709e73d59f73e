import { CONNECTABLE } from "../../agents";
import { sharesOneFile } from "../../agents/history/recording";
import { agentName, anyOf } from "../../agents/names";
import { excerpt } from "../../text/excerpt";
import { sessionLabel } from "../status/label";
import { estimateOf, type Audit, type LoopedSession } from "./audit";
import { costText } from "../status/cost";
import { counted } from "../../text/counted";
import { localDay } from "../../text/days";
import { amountText, spanText } from "../../text/figures";
import { describeStop } from "../../brake/rules";
import { t } from "../../text/l10n";
import { labelled, sentences, withCommas } from "../../text/punctuation";

const MAX_SESSIONS = 20;
const MAX_LOOPS = 5;

function loopCost({ tokens, estimatedTokens }: LoopedSession["loops"][number]): string {
  return estimatedTokens === undefined ? costText(tokens) : t("about {amount}", { amount: costText(estimatedTokens) });
}

function sessionLines({ agent, cwd, prompt, loops, file, session, sessionTokens }: LoopedSession): string[] {
  const day = localDay(loops[0]?.since ?? 0);
  const dearest = loops.toSorted((a, b) => (b.tokens ?? 0) - (a.tokens ?? 0)).slice(0, MAX_LOOPS);
  return [
    "",
    `${day}  ${sessionLabel({ agent, cwd }, prompt)}`,
    ...dearest.map(
      (loop) => `  ${labelled(describeStop(loop), withCommas([spanText(loop.until - loop.since), loopCost(loop)]))}`,
    ),
    ...(loops.length > MAX_LOOPS
      ? [`  ${t("and {loops}", { loops: counted(loops.length - MAX_LOOPS, "more loop") })}`]
      : []),
    ...(sessionTokens === undefined
      ? []
      : [`  ${t("The whole session took {tokens}.", { tokens: costText(sessionTokens) })}`]),
    `  ${sharesOneFile(agent) ? t("{where}, session {session}", { where: file, session: excerpt(session ?? "") }) : file}`,
  ];
}

/** Undefined if there were loops, and that is known of none. */
export function spentInLoops({ looped }: Audit, unit: "tokens" | "dollars"): number | undefined {
  const known = looped.flatMap((session) => session[unit] ?? []);
  return known.length > 0 || looped.length === 0 ? known.reduce((sum, amount) => sum + amount, 0) : undefined;
}

function readText({ sessions, withoutCalls }: Audit, total: number): string[] {
  const agents = withCommas([...sessions].map(([agent, count]) => `${agentName(agent)} ${count}`));
  return [
    t("Read {sessions} ({agents}).", { sessions: counted(total, "session"), agents }),
    ...(withoutCalls > 0 ? [t("No tool call was found in {count} of them.", { count: withoutCalls })] : []),
  ];
}

/** As in "3 loops, which took 5,000 tokens". */
function loopsText(audit: Audit): string {
  const all = audit.looped.flatMap((session) => session.loops);
  const loops = counted(all.length, "loop");
  const estimate = estimateOf(all);
  const measured = spentInLoops(audit, "tokens");
  const sum = estimate > 0 ? estimate + (measured ?? 0) : measured;
  if (sum === undefined) return t("{loops}, of unknown cost", { loops });
  const tokens = estimate > 0 ? t("about {amount}", { amount: costText(sum) }) : costText(sum);
  const unknown = all.filter((loop) => (loop.tokens ?? loop.estimatedTokens) === undefined).length;
  if (unknown === 0) return t("{loops}, which took {tokens}", { loops, tokens });
  return t("{loops}, which took {tokens}, besides {others} of unknown cost", {
    loops,
    tokens,
    others: counted(unknown, "loop"),
  });
}

function summarySentences(audit: Audit, costFirst: boolean): string[] {
  const { sessions, withoutCalls, looped } = audit;
  const total = [...sessions.values()].reduce((sum, count) => sum + count, 0);
  if (total === 0) return [t("No past session of {agents} was read.", { agents: anyOf(CONNECTABLE) })];
  const read = readText(audit, total);
  if (withoutCalls === total) return [...read, t("So nothing could be checked for loops.")];
  if (looped.length === 0)
    return [...read, withoutCalls > 0 ? t("None of the others looped.") : t("None of them looped.")];
  const loops = loopsText(audit);
  const count = new Set(looped.map(({ agent, session }) => `${agent} ${session ?? ""}`)).size;
  if (costFirst)
    return [t("Found {loops}, in {count} of {sessions}.", { loops, count, sessions: counted(total, "session") })];
  return [
    ...read,
    withoutCalls > 0
      ? t("{count} of the others had {loops}.", { count, loops })
      : t("{count} of them had {loops}.", { count, loops }),
  ];
}

/** The result in a sentence or two. A notification shows only its opening, and so wants `costFirst`. */
export function auditSummary(audit: Audit, { costFirst = false } = {}): string {
  return sentences(audit.cancelled && t("Cancelled, so this is only a part."), ...summarySentences(audit, costFirst));
}

/** Undefined where no loop has a known price. */
export function dollarsText(audit: Audit): string | undefined {
  const dollars = spentInLoops(audit, "dollars");
  return dollars
    ? t("At list prices, these loops cost about {amount}.", { amount: amountText("dollars", dollars) })
    : undefined;
}

function nextStep({ looped, setup: { unconnected, hasBudget } }: Audit): string {
  const [agent] = unconnected;
  if (agent !== undefined)
    return looped.some((session) => session.agent === agent)
      ? t("To stop the next loop of {agent} while it happens, run: brake connect {id}", {
          agent: agentName(agent),
          id: agent,
        })
      : t("To have {agent} watched from now on, run: brake connect {id}", { agent: agentName(agent), id: agent });
  if (!hasBudget)
    return t("Only a budget stops a runaway that is no loop. To get a proposal, run: brake usage --propose");
  return t("To see what your agents did since yesterday evening, run: brake report");
}

export function auditText(audit: Audit): string {
  const { looped, skipped } = audit;
  const unlisted = looped.length - MAX_SESSIONS;
  return [
    auditSummary(audit),
    ...looped.slice(0, MAX_SESSIONS).flatMap(sessionLines),
    ...(unlisted > 0
      ? [
          "",
          t("{sessions} looped: brake audit --json lists them all.", { sessions: counted(unlisted, "more session") }),
        ]
      : []),
    ...(skipped.length > 0 ? [""] : []),
    ...skipped.map(({ file, reason }) => t("Could not read {file}: {reason}.", { file, reason })),
    ...(audit.sessions.size > 0 ? ["", ...[dollarsText(audit) ?? []].flat(), nextStep(audit)] : []),
  ].join("\n");
}
