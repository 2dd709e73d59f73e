import { setImmediate as breathe } from "node:timers/promises";
import { connectedAgents } from "../../agents";
import { historyFiles } from "../../agents/history/find";
import type { Recording } from "../../agents/history/history";
import { recordingsIn, recordLines } from "../../agents/history/recording";
import type { Skipped } from "../../agents/trace/read";
import { tokensWithin, type Span } from "../../brake/budget/spans";
import { sumOf, type TimedTokens } from "../../brake/budget/spend";
import { excerpt } from "../../text/excerpt";
import type { Config } from "../../store/settings/config";
import type { Home } from "../../store/settings/home";
import { costsOf } from "../status/cost";
import { countedIn, timedTokens } from "../usage/counter";
import { Pricer } from "../usage/pricing";
import { Loops, type Loop } from "./loops";
import { causeOf, loopConfig, Replayer } from "./replay";
import { t } from "../../text/l10n";

/** The longest that the editor, or Ctrl+C, waits for us between two records. */
const SLICE_MS = 20;
const PROMPT_LENGTH = 60;

export interface LoopedSession {
  agent: string;
  session: string | undefined;
  file: string;
  cwd: string | undefined;
  /** The opening words of its first prompt. */
  prompt: string | undefined;
  /** `estimatedTokens` is the loop's share of `sessionTokens`. */
  loops: (Loop & { tokens: number | undefined; estimatedTokens: number | undefined; dollars: number | undefined })[];
  /** Spent in those of its loops whose cost is known, each response once. */
  tokens: number | undefined;
  /** What those cost, and the loops that have only an estimate. */
  dollars: number | undefined;
  /** The whole session's, where the agent recorded only that. */
  sessionTokens: number | undefined;
}

export interface Audit {
  /** How many were read, by agent. A subagent's transcript is part of its parent's session. */
  sessions: Map<string, number>;
  /** How many of them had no tool call that we could read. */
  withoutCalls: number;
  /** The dearest first. */
  looped: LoopedSession[];
  skipped: { file: string; reason: string }[];
  cancelled: boolean;
  /** What the user has yet to set up. `unconnected` are agents whose sessions were read, those that looped first. */
  setup: { unconnected: string[]; hasBudget: boolean };
}

export interface AuditOptions {
  /** Sessions and loops that were over by then are left out. */
  since?: number | undefined;
  signal: AbortSignal;
  /** Called as each file is begun. `share` is the part of all bytes that is done, from 0 to 1. */
  onProgress(progress: { done: number; files: number; share: number }): void;
}

export function estimateOf(loops: LoopedSession["loops"]): number {
  return loops.reduce((sum, { estimatedTokens = 0 }) => sum + estimatedTokens, 0);
}

/** Visits the items, and lets other work run now and then. Throws once the signal says so. */
async function each<T>(items: Iterable<T>, signal: AbortSignal, visit: (item: T) => void): Promise<void> {
  let due = 0;
  for (const item of items) {
    if (performance.now() >= due) {
      await breathe();
      signal.throwIfAborted();
      due = performance.now() + SLICE_MS;
    }
    visit(item);
  }
}

async function loopsIn(
  recording: Recording,
  config: Config,
  signal: AbortSignal,
): Promise<{ all: Loop[]; calls: number; lastCall: number; prompt: string | undefined }> {
  const replayer = new Replayer(config);
  const loops = new Loops(config.forgetAfterCalls);
  let prompt: string | undefined;
  let [calls, lastCall] = [0, 0];
  await each(recording.events, signal, (events) => {
    for (const event of events) {
      const { step, stop } = replayer.take(event);
      if (event.type === "call") calls++;
      if (step) loops.take(step, stop);
      if (event.type === "call") lastCall = Math.max(lastCall, event.call.at);
      if (event.type !== "prompt") continue;
      prompt ??= event.text && excerpt(event.text, PROMPT_LENGTH);
      if (event.subagent === undefined) loops.end();
    }
  });
  return { all: loops.found, calls, lastCall, prompt };
}

/** A second pass, made only over the files that have loops. */
async function responsesIn(
  file: string,
  recording: Recording,
  pricer: Pricer,
  signal: AbortSignal,
): Promise<Record<"tokens" | "dollars", TimedTokens[]>> {
  const tokens: TimedTokens[] = [];
  const dollars: TimedTokens[] = [];
  await each(countedIn(recording, recordLines(file)), signal, (item) => {
    if (!item || !("id" in item)) return;
    tokens.push(timedTokens(item));
    dollars.push([item.at, pricer.tally(item.parts, item.at).dollars]);
  });
  return { tokens, dollars };
}

/** For an agent that records only a session's totals: what so many of its tokens cost on average. */
function shareOfDollars({ totals = [] }: Recording, tokens: number | undefined, pricer: Pricer): number | undefined {
  const whole = sumOf(...totals.map(({ split, at }) => pricer.tally(split ? [split] : [], at)));
  return tokens && whole.tokens > 0 ? (whole.dollars * tokens) / whole.tokens : undefined;
}

/** If we stopped the loop, its cost includes what the agent went on to spend until that stop was lifted. */
function withAftermath({ since, until }: Loop, stops: Span[]): Span {
  const own = stops.filter((stop) => since <= stop.since && stop.since <= until);
  return { since, until: Math.max(until, ...own.map((stop) => stop.until)) };
}

class Auditor {
  readonly result: Audit = {
    sessions: new Map(),
    withoutCalls: 0,
    looped: [],
    skipped: [],
    cancelled: false,
    setup: { unconnected: [], hasBudget: false },
  };
  /** A forked or resumed session may hold a copy of another's loops. */
  private readonly known = new Set<string>();
  private readonly withCalls = new Set<string>();

  constructor(
    private readonly home: Home,
    private readonly config: Config,
    private readonly signal: AbortSignal,
    private readonly since: number,
  ) {}

  async read(file: string): Promise<void> {
    let first: Skipped | undefined;
    let count = 0;
    const skip = (line: Skipped): void => {
      if (line.torn) return;
      first ??= line;
      count++;
    };
    for (const recording of recordingsIn(file, skip)) {
      if (recording.agent !== undefined) await this.examine(file, recording.agent, recording);
      else if (!isBlank(file)) throw new Error(t("it is not a transcript"));
    }
    if (!first) return;
    const values = { line: first.line, flaw: first.message, more: count - 1 };
    const reason =
      count > 1
        ? t("line {line} is {flaw}, and {more} more; the rest was read", values)
        : t("line {line} is {flaw}; the rest was read", values);
    this.result.skipped.push({ file, reason });
  }

  private isNew(...identity: unknown[]): boolean {
    return this.known.size < this.known.add(JSON.stringify(identity)).size;
  }

  private async examine(file: string, agent: string, recording: Recording): Promise<void> {
    const { sessions, looped } = this.result;
    const { session, cwd, tokens: sessionTokens } = recording;
    const { all, calls, lastCall, prompt } = await loopsIn(recording, this.config, this.signal);
    if (lastCall < this.since) return;
    if (this.isNew(agent, session)) sessions.set(agent, (sessions.get(agent) ?? 0) + 1);
    const key = JSON.stringify([agent, session]);
    if (calls > 0) this.withCalls.add(key);
    this.result.withoutCalls = [...sessions.values()].reduce((sum, count) => sum + count, 0) - this.withCalls.size;
    const found = all.filter(
      ({ since, until, action }) => until >= this.since && this.isNew(agent, cwd, since, action),
    );
    if (found.length === 0) return;
    const pricer = new Pricer(this.config.prices);
    const responses = await responsesIn(file, recording, pricer, this.signal);
    const stops = session === undefined ? [] : [...costsOf(this.home, { agent, session }).stops.values()];
    const within = (unit: "tokens" | "dollars", some: Loop[]): number | undefined =>
      tokensWithin(
        responses[unit],
        some.map((loop) => withAftermath(loop, stops)),
      );
    const loops = found.map((loop) => {
      const estimatedTokens = recording.shareOf?.(loop);
      const dollars = within("dollars", [loop]) ?? shareOfDollars(recording, estimatedTokens, pricer);
      return { ...loop, tokens: within("tokens", [loop]), estimatedTokens, dollars };
    });
    const measured = loops.filter(({ tokens }) => tokens !== undefined);
    const tokens = measured.length > 0 ? within("tokens", measured) : undefined;
    const dollars =
      measured.length > 0 ? within("dollars", measured) : shareOfDollars(recording, estimateOf(loops), pricer);
    looped.push({ agent, session, file, cwd, prompt, loops, tokens, dollars, sessionTokens });
  }
}

/** A session in which nothing was said leaves a file that names no session, and is no fault. */
function isBlank(file: string): boolean {
  for (const { text } of recordLines(file))
    if (!/^\{.*\}$/.test(text) || /"(?:tool|function_call|command)/.test(text)) return false;
  return true;
}

/** Replays all the history that the agents have kept, and writes nothing. Cancelled, it returns what it has found so far. */
export async function audit(home: Home, options: AuditOptions): Promise<Audit> {
  const { signal, since = -Infinity } = options;
  const auditor = new Auditor(home, loopConfig(home.config), signal, since);
  const { result } = auditor;
  const skip = (file: string, error: unknown): void => void result.skipped.push({ file, reason: causeOf(error) });
  const files = historyFiles(home, skip, since);
  const bytes = files.reduce((sum, { size }) => sum + size, 1);
  let share = 0;
  for (const [done, { file, size }] of files.entries()) {
    options.onProgress({ done, files: files.length, share });
    try {
      await auditor.read(file);
    } catch (error) {
      result.cancelled = options.signal.aborted;
      if (result.cancelled) break;
      skip(file, error);
    }
    share += size / bytes;
  }
  const costOf = ({ tokens, loops }: LoopedSession): number => tokens ?? estimateOf(loops);
  result.looped.sort((a, b) => costOf(b) - costOf(a));
  const agents = new Set([...result.looped.map(({ agent }) => agent), ...result.sessions.keys()]);
  const connected = connectedAgents(home);
  const unconnected = [...agents].filter((agent) => !connected.includes(agent));
  return { ...result, setup: { unconnected, hasBudget: home.config.limits.length > 0 } };
}
