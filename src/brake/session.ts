import { applyToAnswer, recallAnswers, type Answers } from "./answers";
import { grantFrom, grantKey } from "./budget/limits";
import { addSpending, beginTurn, newSpend } from "./budget/spend";
import type { ClosedStop, Closure, Entry, OpenStop, Origin, Stop } from "./entry";
import { newDesktop, raise } from "./computer-use/desktop";
import type { Policy } from "./policy";
import type { Step } from "./classify/step";
import type { Streak } from "./streaks/streak";
import { advance, advanceGrowth, advanceRefused, advanceTurnEnd } from "./advance";
import { afterPrompt, type FreshStarts } from "./streaks/fresh-starts";
import {
  clearStreak,
  clearHistory,
  continueStreak,
  newHistory,
  shareProgress,
  type AgentHistory,
} from "./streaks/history";
import {
  forgetGrowth,
  hasStartedOthers,
  newTree,
  noteDelegation,
  SUBAGENT_TREE,
  type SubagentTree,
} from "./streaks/subagent-tree";
import { endOfTurn, IDLE_TURNS, newTurns, notePrompt, noteWork, type Turns } from "./streaks/turns";
import { endTurn, SEND_BACK } from "./hints/unreported";
import type { Verdict } from "./verdict";

/** A session's state, worked out from its log. It is plain JSON and bounded in size. */
export interface Session extends Answers {
  origin?: Origin;
  /** The opening words of the last prompt. */
  prompt?: string;
  /** When the agent was last heard from. */
  heardAt: number;
  phase: "working" | "idle" | "ended";
  /** Most recently used last. The main agent's has no `subagent`. */
  histories: { subagent?: string | undefined; history: AgentHistory }[];
  starts?: FreshStarts | undefined;
  turns?: Turns | undefined;
  tree?: SubagentTree | undefined;
  /** The oldest open stop. While there is one, all the session's agents wait. */
  stop?: OpenStop | undefined;
  /** The open stops of other subagents, oldest first. */
  laterStops?: OpenStop[] | undefined;
  /** Set from Stop Agent until the next prompt. */
  stoppedByUser?: Stop | undefined;
  /** A call has been refused for the stop that stands, so the model knows of it. */
  refusedAtStop?: boolean | undefined;
  /** How many turns have ended since that stop opened. The first may be the one that it stopped. */
  endsAtStop?: number | undefined;
  closed: ClosedStop[];
  pausedUntil: number;
  outcomes: { callId: string; cancelled: boolean }[];
  /** The named actions that this session recorded or checked. */
  names: string[];
  /** The keys of the gate's objections that the agent has already been sent. */
  objectionsSent: string[];
  /** The remedies that have been given in this turn, and to whom. */
  remedied?: { remedy: string; subagent: string | undefined }[] | undefined;
  /** Text that waits for the next event that reaches the model. */
  postponed?: string | undefined;
  /** The main agent's model was due our instructions at an event that could not deliver them. */
  owesInstructions?: boolean | undefined;
  /** Set from when a run of a job is let through until it ends. */
  run?: string | undefined;
}

const KEPT = 8;
const MAX_HISTORIES = 32;
const MAX_OUTCOMES = 64;
const MAX_POSTPONED = 8000;

export function newSession(): Session {
  const lists = { histories: [], undelivered: [], closed: [], outcomes: [], names: [], objectionsSent: [] };
  return { heardAt: 0, phase: "idle", pausedUntil: 0, spend: newSpend(), ...lists };
}

/** The name under which a streak is listed and reset. */
export function nameOf(streak: Pick<Streak, "name" | "action">): string {
  return streak.name ?? streak.action;
}

export function openStops({ stop, laterStops = [] }: Session): OpenStop[] {
  return stop ? [stop, ...laterStops] : [];
}

export function findStop(session: Session, id: string): OpenStop | undefined {
  return openStops(session).find((stop) => stop.id === id);
}

export function ownStop(session: Session, subagent: string | undefined): OpenStop | undefined {
  return openStops(session).find((stop) => stop.subagent === subagent);
}

function setStops(session: Session, [stop, ...later]: OpenStop[]): void {
  session.stop = stop;
  session.laterStops = later.length > 0 ? later : undefined;
}

/**
 * Folds one entry into the session. A call yields a verdict, but only a `stop` entry opens a stop: the log then tells
 * the same story to a later version, or under other settings.
 */
export function apply(session: Session, entry: Entry, policy: Policy): Verdict | undefined {
  switch (entry.type) {
    case "call":
      hear(session, entry, "working");
      return takeStep(session, entry.step, policy);
    case "spend":
      return { level: 0, counted: addSpending(session.spend, entry, session.stop !== undefined) };
    case "admit":
      session.run = entry.id;
      break;
    case "origin":
      hear(session, entry, "idle");
      session.origin = entry.origin;
      break;
    case "outcome":
      session.outcomes = [...session.outcomes, { callId: entry.callId, cancelled: entry.cancelled }].slice(
        -MAX_OUTCOMES,
      );
      break;
    case "prompt":
      hear(session, entry, "working");
      session.starts = afterPrompt(session.starts, entry.text, session.prompt);
      session.prompt = entry.text;
      session.remedied = undefined;
      startAfresh(session, entry, "prompt", policy);
      beginTurn(session.spend, entry.at);
      if (entry.remark) notePrompt((session.turns ??= newTurns()), entry.remark, "person", entry.at);
      else session.turns = undefined;
      break;
    case "wake":
      session.heardAt = entry.at;
      notePrompt((session.turns ??= newTurns()), entry.remark, entry.bot ? "bot" : "agent", entry.at);
      break;
    case "delegate":
      return takeDelegation(session, entry.step, policy);
    case "turn-end":
      hear(session, entry, "idle");
      endTurn(historyOf(session, undefined), false);
      session.spend.workedUntil = undefined;
      // In a terminal we see no prompts.
      if (session.origin?.canHold === false) beginTurn(session.spend, 0);
      return takeTurnEnd(session, entry, policy);
    case "refused-call":
      return advanceRefused(historyOf(session, entry.step.subagent), entry.step, policy);
    case "end":
      hear(session, entry, "ended");
      close(session, openStops(session), entry, "expired", policy);
      session.histories = [];
      session.run = undefined;
      beginTurn(session.spend, 0);
      break;
    case "stop":
      // An agent's parallel calls share the stop that was written first.
      if (!session.stoppedByUser && !ownStop(session, entry.stop.subagent))
        setStops(session, [...openStops(session), { ...entry.stop }].slice(0, MAX_HISTORIES));
      break;
    case "release":
      for (const stop of openStops(session)) if (stop.id === entry.stop) stop.turnEnded = true;
      break;
    case "close":
      close(session, stopsClosedBy(session, entry), entry, entry.how, policy);
      // Stop Agent ends the whole turn, so there is nothing left to ask about.
      if (session.stoppedByUser) close(session, openStops(session), entry, "halt", policy);
      break;
    case "offer":
    case "deliver":
    case "recall":
    case "heard":
      applyToAnswer(session, entry);
      break;
    case "reset":
      reset(session, entry, entry.action, policy);
      break;
    case "pause":
      if (!entry.all) session.pausedUntil = entry.until;
      if (entry.until > 0) startAfresh(session, entry, "pause", policy);
      break;
    case "flag":
      noteObjection(session, entry.key);
      break;
    case "postpone":
      postpone(session, entry);
      break;
    case "hint":
      if (entry.hint.rule === SEND_BACK) endTurn(historyOf(session, entry.subagent), true);
      if (entry.hint.remedy)
        session.remedied = [...(session.remedied ?? []), { remedy: entry.hint.remedy, subagent: entry.subagent }].slice(
          -MAX_OUTCOMES,
        );
      break;
    case "refuse":
      if (entry.rule === "stop" || entry.rule === "halt") session.refusedAtStop = true;
      noteObjection(session, entry.key);
      if (entry.flag) raise((historyOf(session, entry.subagent).desktop ??= newDesktop()), entry.flag, policy);
      break;
  }
  return undefined;
}

/**
 * Takes no more from a call than its time, if it can neither begin a streak nor end one, nor raise a red flag. Judging is
 * most of the cost of reading a log. The session then shows the right status, but cannot judge another call.
 */
export function passOver(session: Session, entry: Entry): boolean {
  if (entry.type !== "call") return false;
  const { failure, page, gui, own } = entry.step;
  if (failure ?? page ?? gui ?? own) return false;
  if (session.histories.some(({ history }) => history.streaks.length + history.replacedStreaks.length > 0))
    return false;
  hear(session, entry, "working");
  return true;
}

function hear(session: Session, entry: Entry, phase: Session["phase"]): void {
  session.heardAt = entry.at;
  session.phase = phase;
  // A turn begins or ends, and no model has responded to these answers.
  if (entry.type !== "call" && entry.type !== "origin") recallAnswers(session);
}

function noteObjection(session: Session, key: string | undefined): void {
  if (key) session.objectionsSent = [...session.objectionsSent, key].slice(-MAX_OUTCOMES);
}

function postpone(session: Session, { text, said, instructions }: Extract<Entry, { type: "postpone" }>): void {
  const kept = session.postponed ?? "";
  if (instructions !== undefined) session.owesInstructions = instructions;
  else if (text === undefined) session.postponed = kept.replace(said ?? kept, "").trim() || undefined;
  else if (!kept.includes(text)) session.postponed = `${kept}\n\n${text}`.slice(-MAX_POSTPONED).trim();
}

function historyOf(session: Session, subagent: string | undefined): AgentHistory {
  const used = session.histories.find((kept) => kept.subagent === subagent) ?? { subagent, history: newHistory() };
  session.histories = [...session.histories.filter((kept) => kept !== used), used].slice(-MAX_HISTORIES);
  return used.history;
}

function takeStep(session: Session, step: Step, policy: Policy): Verdict {
  const name = step.own?.verb === "record" || step.own?.verb === "check" ? step.own.subject : undefined;
  if (name !== undefined) session.names = [...session.names.filter((other) => other !== name), name].slice(-KEPT);
  const parentCalls = session.histories.find(({ subagent }) => subagent === undefined)?.history.calls ?? 0;
  const starts = (session.starts ??= { turn: 0, errors: [] });
  const isNew = noteWork((session.turns ??= newTurns()), step);
  if (isNew && step.subagent !== undefined) {
    // We seldom know whose child it is, so every agent that has children gets the benefit.
    for (const { subagent, history } of session.histories)
      if (subagent === undefined || (subagent !== step.subagent && hasStartedOthers(session.tree, subagent)))
        shareProgress(history);
  }
  const shared = { starts, parentCalls, folder: session.origin?.cwd };
  const verdict = advance(historyOf(session, step.subagent), step, policy, shared);
  const ofTree = takeDelegation(session, step, policy);
  if (!ofTree || verdict.stop) return verdict;
  return { ...ofTree, hint: ofTree.stop ? undefined : (ofTree.hint ?? verdict.hint) };
}

function takeDelegation(session: Session, step: Step, policy: Policy): Verdict | undefined {
  const growth = step.delegation && noteDelegation((session.tree ??= newTree()), step);
  // One stop holds the whole tree.
  if (!growth || openStops(session).some(({ key }) => key === SUBAGENT_TREE)) return undefined;
  const main = historyOf(session, undefined);
  return advanceGrowth(historyOf(session, step.subagent), main, { step, growth }, policy);
}

function takeTurnEnd(session: Session, entry: Extract<Entry, { type: "turn-end" }>, policy: Policy): Verdict {
  const { at, reply, sentBack = false } = entry;
  const history = historyOf(session, undefined);
  const turns = (session.turns ??= newTurns());
  if (session.stop ?? session.stoppedByUser) session.endsAtStop = (session.endsAtStop ?? 0) + 1;
  // A turn that a hook sent back is still the same turn, and one that a stop cut short says nothing.
  const isOwnTurn = reply !== undefined && (!sentBack || turns.turn.prompt !== undefined) && !session.stop;
  if (!isOwnTurn) return advanceTurnEnd(history, { at, sentBack }, policy);
  const compared = endOfTurn(turns, reply.remark, at);
  // A schedule makes the same calls each time, and that is no cycle.
  if (compared.check === "on-time" && at > 0)
    Object.assign(history, { recent: [], learned: undefined, waits: undefined });
  return advanceTurnEnd(history, { at, sentBack, ...compared }, policy);
}

function stopsClosedBy(session: Session, { stop, late }: Extract<Entry, { type: "close" }>): OpenStop[] {
  const unanswered = late ? session.closed.filter(({ how }) => how === "expired" || how === "halt") : [];
  return [...openStops(session), ...unanswered].filter(({ id }) => id === stop);
}

function close(session: Session, stops: OpenStop[], entry: Entry, how: Closure, policy: Policy): void {
  const text = entry.type === "close" ? entry.text : undefined;
  for (const stop of stops) {
    const closed: ClosedStop = { ...stop, how, closedAt: entry.at, entry: entry.id, text };
    setStops(
      session,
      openStops(session).filter((open) => open !== stop),
    );
    session.closed = [...session.closed.filter((earlier) => earlier !== stop), closed].slice(-KEPT);
    session.refusedAtStop = session.endsAtStop = undefined;
    if (how === "answer") session.undelivered = [...session.undelivered, closed].slice(-KEPT);
    if (how !== "prompt" || stop.rule === "fresh-start") session.starts = undefined;
    if (how === "halt") session.stoppedByUser ??= stop;
    session.spend.workedUntil &&= entry.at;
    if (stop.budget && (how === "continue" || how === "answer"))
      session.spend.grants[grantKey(stop.budget)] = grantFrom(stop.budget, entry.type === "close" && entry.small);
    if (stop.key === IDLE_TURNS && session.turns) session.turns.idle = undefined;
    if (stop.key === SUBAGENT_TREE) forgetGrowth(session.tree);
    const history = historyOf(session, stop.key === SUBAGENT_TREE ? undefined : stop.subagent);
    if (how === "continue") continueStreak(history, stop.key, policy);
    else clearStreak(history, stop.key);
  }
}

function startAfresh(session: Session, entry: Entry, how: Closure, policy: Policy): void {
  close(session, openStops(session), entry, how, policy);
  session.stoppedByUser = undefined;
  session.refusedAtStop = session.endsAtStop = undefined;
  if (how !== "prompt") session.starts = session.turns = undefined;
  forgetGrowth(session.tree);
  for (const { history } of session.histories) clearHistory(history);
}

function reset(session: Session, entry: Entry, action: string | undefined, policy: Policy): void {
  const matches = (streak: Pick<Streak, "name" | "action">): boolean =>
    streak.name === action || streak.action === action;
  if (action === undefined) {
    startAfresh(session, entry, "reset", policy);
    return;
  }
  close(session, openStops(session).filter(matches), entry, "reset", policy);
  for (const { history } of session.histories)
    for (const { key } of history.streaks.filter(matches)) clearStreak(history, key);
}
