import type { CheckName } from "../check-meanings";
import { firstThatApplies, type NamedChecks } from "../checks";
import { markOf, unknownMarks, withMarks } from "../classify/marks";
import type { Remark } from "../classify/remark";
import type { Step } from "../classify/step";
import type { Tally } from "./tallies";

/** Who wrote a prompt, as far as the agent says. A heartbeat or a bot often passes for a person. */
type Sender = "person" | "bot" | "agent";

/** The turn that is running. */
interface Turn {
  prompt?: { at: number; from: Sender; period?: number | undefined; news: News } | undefined;
  called?: true;
  newWork?: true;
  /** A check said that something is still running. */
  underWay?: true;
}

/** What a session remembers in order to compare each turn with the last ones. */
export interface Turns {
  /** The marks of the latest calls with their results, and of the latest prompts and replies. */
  results: string;
  remarks: string;
  turn: Turn;
  lastEnd?: number | undefined;
  /** The turns that have brought nothing new. */
  idle?: Tally | undefined;
}

/** How many of a remark's words are new, and whether it is new as a whole. */
interface News {
  words: number;
  whole: boolean;
}

export const IDLE_TURNS = "idle-turns";
/** The check for a turn that began without any prompt that we saw. */
export const UNASKED_TURN = "unasked-turn";
const MAX_RESULTS = 128;
const MAX_REMARKS = 512;
/** A turn this long after the last is no runaway, whatever started it. */
const CALM_MS = 240_000;
/** Schedules seldom run more often than once a minute. */
const SHORTEST_SCHEDULE_MS = 60_000;
/** A prompt that comes sooner after a turn's end was set off by that end, and not by a clock. */
const AT_ONCE_MS = 3000;
/** A model that has nothing to say still finds a few new words for it. */
const SUBSTANTIAL_WORDS = 12;
const SOME_WORDS = 4;

export function newTurns(): Turns {
  return { results: "", remarks: "", turn: {} };
}

/** Notes a call by any agent of the session, and returns whether its result is new. */
export function noteWork(turns: Turns, step: Step): boolean {
  const { turn } = turns;
  turn.called = true;
  if (step.report?.state === "under-way") turn.underWay = true;
  // A goal's own tools report a running total of tokens, which is no news.
  if (step.effect === "none" || step.idles || step.onlyWaits || /goal/i.test(step.tool)) return false;
  const result = step.failure ? step.failure.outputHash : (step.report?.mark ?? step.outputHash);
  const mark = markOf([step.subagent, step.callHash, result].join());
  const isNew = result === undefined || Boolean(step.cumulative) || !turns.results.includes(mark);
  turns.results = withMarks(turns.results, mark, MAX_RESULTS);
  if (isNew) turn.newWork = true;
  return isNew;
}

function hear(turns: Turns, { whole, words }: Remark): News {
  const news = { words: unknownMarks(turns.remarks, words).length, whole: !turns.remarks.includes(whole) };
  turns.remarks = withMarks(turns.remarks, whole + words, MAX_REMARKS);
  return news;
}

export function notePrompt(turns: Turns, remark: Remark, from: Sender, at: number): void {
  turns.turn.prompt = { at, from, period: remark.period, news: hear(turns, remark) };
}

/** Whether a prompt is only more of the turns that were stopped, and so is not the user's way out of that stop. */
export function isMoreOfTheSame(turns: Turns | undefined, { words }: Remark, sinceHeard: number): boolean {
  return turns !== undefined && sinceHeard < CALM_MS && unknownMarks(turns.remarks, words).length === 0;
}

interface Ended extends Turn {
  reply: News | undefined;
  /** From the last turn's end to this turn's end, and to its prompt. */
  gap: number;
  rest: number;
}

function isOnTime({ prompt, gap, rest }: Ended): boolean {
  if (gap >= CALM_MS) return true;
  return prompt !== undefined && rest >= AT_ONCE_MS && gap >= 0.75 * (prompt.period ?? SHORTEST_SCHEDULE_MS);
}

/** Why a turn was worth having. Each of these ends the count. */
const WORTHWHILE: NamedChecks<Ended> = {
  "on-time": isOnTime,
  "new-work": ({ newWork }) => newWork,
  "calm-watch": ({ underWay, gap }) => underWay && gap >= 0.75 * SHORTEST_SCHEDULE_MS,
  "new-prompt": ({ prompt }) => prompt && prompt.news.words >= (prompt.from === "bot" ? SOME_WORDS : 1),
  "new-reply": ({ prompt, reply, called }) =>
    reply && reply.words >= (prompt?.from === "person" && !called ? 1 : SUBSTANTIAL_WORDS),
};

/** Why a turn may have been worth having. These leave the count as it is. */
const UNCLEAR: NamedChecks<Ended> = {
  "reply-unknown": ({ prompt, reply, called }) => prompt?.from === "person" && !reply && !called,
  "short-news": ({ reply }) => reply && reply.words >= SOME_WORDS,
  "known-words-in-a-new-order": ({ prompt, reply, called }) =>
    prompt?.from === "person" && (prompt.news.whole || (reply?.whole && !called)),
};

/** Compares the turn that has ended with the last ones. `tally` is set if it counts as one that brought nothing new. */
export function endOfTurn(
  turns: Turns,
  remark: Remark | undefined,
  at: number,
): { check?: CheckName | undefined; tally?: Tally } {
  const { turn, lastEnd, idle } = turns;
  // Without a clock, a runaway looks like a schedule.
  const gap = at > 0 && lastEnd ? at - lastEnd : Infinity;
  const ended = { ...turn, reply: remark && hear(turns, remark), gap, rest: (turn.prompt?.at ?? 0) - (lastEnd ?? 0) };
  turns.turn = {};
  turns.lastEnd = at;
  const worthwhile = firstThatApplies(WORTHWHILE, ended);
  if (worthwhile) turns.idle = undefined;
  const spared = worthwhile ?? firstThatApplies(UNCLEAR, ended);
  if (spared) return { check: spared };
  const count = (idle?.count ?? 0) + 1;
  turns.idle = { key: IDLE_TURNS, action: "a turn", error: "nothing new", count, since: idle?.since ?? at };
  return { check: turn.prompt ? "repeated-prompt" : UNASKED_TURN, tally: turns.idle };
}
