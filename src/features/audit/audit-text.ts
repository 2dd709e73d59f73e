import { CONNECTABLE } from "../../agents";
import { sharesOneFile } from "../../agents/history/recording";
import { agentName, anyOf } from "../../agents/names";
import { excerpt } from "../../text/excerpt";
import { sessionLabel } from "../status/label";
import { estimateOf, type Audit, type LoopedSession } from "./audit";
import { costText } from "../status/cost";
import { counted } from "../../text/counted";
import { amountText, spanText } from "../../text/figures";
import { describeStop } from "../../brake/rules";

const MAX_SESSIONS = 20;
const MAX_LOOPS = 5;

function loopCost({ tokens, estimatedTokens }: LoopedSession["loops"][number]): string {
  return estimatedTokens === undefined ? costText(tokens) : `about ${costText(estimatedTokens)}`;
}

function sessionLines({ agent, cwd, prompt, loops, file, session, sessionTokens }: LoopedSession): string[] {
  // Sweden writes dates as ISO does, and this gives the local day.
  const day = new Date(loops[0]?.since ?? 0).toLocaleDateString("sv");
  const dearest = loops.toSorted((a, b) => (b.tokens ?? 0) - (a.tokens ?? 0)).slice(0, MAX_LOOPS);
  return [
    "",
    `${day}  ${sessionLabel({ agent, cwd }, prompt)}`,
    ...dearest.map((loop) => `  ${describeStop(loop)}: ${spanText(loop.until - loop.since)}, ${loopCost(loop)}`),
    ...(loops.length > MAX_LOOPS ? [`  and ${counted(loops.length - MAX_LOOPS, "more loop")}`] : []),
    ...(sessionTokens === undefined ? [] : [`  The whole session took ${costText(sessionTokens)}.`]),
    `  ${file}${sharesOneFile(agent) ? `, session ${excerpt(session ?? "")}` : ""}`,
  ];
}

export function tokensInLoops({ looped }: Audit): number | undefined {
  const known = looped.flatMap(({ tokens }) => tokens ?? []);
  return known.length > 0 || looped.length === 0 ? known.reduce((sum, tokens) => sum + tokens, 0) : undefined;
}

/** The result in a sentence or two. A notification shows only its opening, and so wants `costFirst`. */
export function auditSummary(audit: Audit, { costFirst = false } = {}): string {
  const { sessions, withoutCalls, looped, cancelled } = audit;
  const total = [...sessions.values()].reduce((sum, count) => sum + count, 0);
  const opening = cancelled ? "Cancelled, so this is only a part. " : "";
  if (total === 0) return `${opening}No past session of ${anyOf(CONNECTABLE)} was read.`;
  const agents = [...sessions].map(([agent, count]) => `${agentName(agent)} ${count}`).join(", ");
  const unseen = withoutCalls > 0 ? ` No tool call was found in ${withoutCalls} of them.` : "";
  const read = `${opening}Read ${counted(total, "session")} (${agents}).${unseen}`;
  if (withoutCalls === total) return `${read} So nothing could be checked for loops.`;
  const them = withoutCalls > 0 ? "the others" : "them";
  const loops = looped.flatMap((session) => session.loops);
  if (loops.length === 0) return `${read} None of ${them} looped.`;
  const estimate = estimateOf(loops);
  const tokens = estimate > 0 ? estimate + (tokensInLoops(audit) ?? 0) : tokensInLoops(audit);
  const unknown = loops.filter((loop) => (loop.tokens ?? loop.estimatedTokens) === undefined).length;
  const rest = unknown > 0 ? `, besides ${counted(unknown, "loop")} of unknown cost` : "";
  const cost =
    tokens === undefined ? "of unknown cost" : `which took ${estimate > 0 ? "about " : ""}${costText(tokens)}${rest}`;
  const loopers = new Set(looped.map(({ agent, session }) => `${agent} ${session ?? ""}`)).size;
  if (costFirst)
    return `${opening}Found ${counted(loops.length, "loop")}, ${cost}, in ${loopers} of ${counted(total, "session")}.`;
  return `${read} ${loopers} of ${them} had ${counted(loops.length, "loop")}, ${cost}.`;
}

export function dollarsInLoops({ looped }: Audit): number | undefined {
  const known = looped.flatMap(({ dollars }) => dollars ?? []);
  return known.length > 0 || looped.length === 0 ? known.reduce((sum, dollars) => sum + dollars, 0) : undefined;
}

/** Undefined where no loop has a known price. */
export function dollarsText(audit: Audit): string | undefined {
  const dollars = dollarsInLoops(audit);
  return dollars ? `At list prices, these loops cost about ${amountText("dollars", dollars)}.` : undefined;
}

function nextStep({ looped, setup: { unconnected, hasBudget } }: Audit): string {
  const [agent] = unconnected;
  if (agent !== undefined)
    return looped.some((session) => session.agent === agent)
      ? `To stop the next loop of ${agentName(agent)} while it happens, run: brake connect ${agent}`
      : `To have ${agentName(agent)} watched from now on, run: brake connect ${agent}`;
  if (!hasBudget) return "Only a budget stops a runaway that is no loop. To get a proposal, run: brake usage --propose";
  return "To see what your agents did since yesterday evening, run: brake report";
}

export function auditText(audit: Audit): string {
  const { looped, skipped } = audit;
  const unlisted = looped.length - MAX_SESSIONS;
  return [
    auditSummary(audit),
    ...looped.slice(0, MAX_SESSIONS).flatMap(sessionLines),
    ...(unlisted > 0 ? ["", `${counted(unlisted, "more session")} looped: brake audit --json lists them all.`] : []),
    ...(skipped.length > 0 ? [""] : []),
    ...skipped.map(({ file, reason }) => `Could not read ${file}: ${reason}.`),
    ...(audit.sessions.size > 0 ? ["", ...[dollarsText(audit) ?? []].flat(), nextStep(audit)] : []),
  ].join("\n");
}
