import type { Happening, ReportedCall } from "../../agents/adapter";
import { promptRemarkOf, remarkOf, type Remark } from "../../brake/classify/remark";
import { comingDelegation } from "../../brake/classify/step";
import type { Level } from "../../brake/hints/ladder";
import { sendBack } from "../../brake/hints/unreported";
import type { Stop } from "../../brake/entry";
import { IDLE_TURNS, isMoreOfTheSame, UNASKED_TURN } from "../../brake/streaks/turns";
import type { Hint, Verdict } from "../../brake/verdict";
import type { Log } from "../../store/sessions/log";
import { excerpt } from "../../text/excerpt";
import { inEnglish } from "../../text/l10n";
import { endedNotice } from "../status/stop-text";
import { admitRun } from "../stops/jobs";
import { noteHeard } from "./answers";
import { checkLimits } from "./limits";
import { followPlan } from "./plan";
import { giveRemedies } from "./remedies";
import { countSpending } from "../usage/spending";
import { countCalls, recordVerdicts } from "./verdicts";

// Writes what an event says into its session's log. Hooks, terminals, `observe` and replay all come through here.

const PROMPT_LENGTH = 60;

export interface Recorded {
  /** The level of the event's last call. */
  level: Level;
  hints: Hint[];
  /** A hint that came up at the end of a turn, and is kept in the log for the next one. */
  forNextTurn?: Hint | undefined;
  /** The stop that the user's prompt has closed. */
  resumedFrom?: Stop | undefined;
  /** For the person, if the session has ended at a stop: some agents tell nobody why they stopped. */
  farewell?: string | undefined;
}

function meter(log: Log, event: Happening, missed: ReportedCall[]): void {
  const { type, usage, subagent, at = log.now } = event;
  const calls = event.type === "batch" ? event.calls : [];
  // The time before the user's reply to a question was the user's.
  const worked = event.type === "batch" ? calls.length > 0 && event.userReply === undefined : type === "turn-end";
  const until = worked && at > 0 ? at : undefined;
  countSpending(log, {
    calls: [...missed, ...calls],
    usage,
    subagent,
    until,
    opening: type === "start" || type === "prompt",
  });
}

/** The failures that ran no hook, and that no earlier event has reported. */
function takeMissed(log: Log, { missed = [] }: Happening): ReportedCall[] {
  const fresh = missed.filter(({ id }) => !log.session.outcomes.some(({ callId }) => callId === id));
  log.append(fresh.map(({ id = "" }) => ({ type: "outcome", callId: id, cancelled: false })));
  return fresh;
}

/** What a person writes to an agent closes its stop, which is returned. */
function takePrompt(log: Log, text: string, remark?: Remark): Stop | undefined {
  const stop = log.session.stop ?? log.session.stoppedByUser;
  log.append([{ type: "prompt", text: excerpt(text, PROMPT_LENGTH), remark }]);
  return stop;
}

/** A heartbeat or a bot can pass for a person. It must not close the stop that its own turns have led to. */
function takeAnyPrompt(
  log: Log,
  { text, human, bot, subagent }: Extract<Happening, { type: "prompt" }>,
): Stop | undefined {
  const { stop, stoppedByUser, turns, heardAt } = log.session;
  const remark = promptRemarkOf(text);
  const isEcho = (stop ?? stoppedByUser)?.key === IDLE_TURNS && isMoreOfTheSame(turns, remark, log.now - heardAt);
  if (human && !isEcho) return takePrompt(log, text, remark);
  if (subagent === undefined) log.append([{ type: "wake", remark, bot }]);
  return undefined;
}

/** A call that starts a subagent may return only when the whole tree below it has, so it is counted before it runs. */
function takeComingCall(log: Log, { call, subagent }: Extract<Happening, { type: "before-call" }>): Hint | undefined {
  const step = comingDelegation({ ...call, ok: true, at: log.now, subagent }, log.config);
  const [verdict] = step && !log.paused ? log.append([{ type: "delegate", step }]) : [];
  return verdict && recordVerdicts(log, [verdict], subagent, true)[0]?.hint;
}

/** With `strict`, an agent that leaves a failure unreported is sent back to work. Otherwise its turn is over. */
function takeTurnEnd(
  log: Log,
  event: Extract<Happening, { type: "turn-end" }>,
): { sendingBack?: Hint | undefined; forNextTurn?: Hint | undefined } {
  const { text, subagent, sentBack, can } = event;
  const { histories, stop, stoppedByUser } = log.session;
  const history = histories.find((kept) => kept.subagent === subagent)?.history;
  const maySendBack = can.reachModel && !stop && !stoppedByUser && !log.paused;
  const hint = history && maySendBack ? sendBack(history, text, log.config) : undefined;
  if (hint) log.append([{ type: "hint", hint, subagent, injected: true }]);
  if (hint || subagent !== undefined) return { sendingBack: hint };
  const reply = { remark: text === undefined ? undefined : remarkOf(text) };
  const [verdict] = log.append([{ type: "turn-end", sentBack, reply }]);
  const forNextTurn = verdict && !log.paused ? recordVerdicts(log, [verdict], undefined, true)[0]?.hint : undefined;
  // With no prompt and no call, the next turn has no event that could bring the hint. The agent is going on anyway.
  if (maySendBack && verdict?.checks?.turn === UNASKED_TURN) return { sendingBack: forNextTurn };
  if (forNextTurn) log.append([{ type: "postpone", text: forNextTurn.text }]);
  return { forNextTurn };
}

function takeEnd(log: Log): string | undefined {
  const { stop, stoppedByUser } = log.session;
  const last = stoppedByUser ?? stop;
  log.append([{ type: "end" }]);
  // `brake run` says so itself.
  if (log.session.origin?.run) return undefined;
  return last && endedNotice(last, stoppedByUser !== undefined);
}

function takeEvent(log: Log, event: Happening): Recorded {
  const { type, subagent } = event;
  // At a turn's end, a hint would send the agent back to work.
  const mayHint = Boolean(event.can.reachModel) && type !== "turn-end";
  const isWorking = type !== "start" && type !== "end";
  const recorded: Recorded = { level: 0, hints: [] };

  const missed = takeMissed(log, event);
  meter(log, event, missed);
  followPlan(log, event);
  noteHeard(log, event);
  if (event.type === "prompt") recorded.resumedFrom = takeAnyPrompt(log, event);
  if (isWorking) admitRun(log);

  const verdicts: Verdict[] = countCalls(log, missed, subagent, mayHint);
  if (event.type === "outcome") log.append([{ type: "outcome", callId: event.callId, cancelled: event.cancelled }]);
  if (event.type === "batch") {
    verdicts.push(...countCalls(log, event.calls, subagent, mayHint));
    if (event.userReply !== undefined) takePrompt(log, log.session.prompt ?? event.userReply);
  }
  const isFinishing = event.type === "turn-end" && !event.sentBack;
  const nearLimit = isWorking ? checkLimits(log, subagent, mayHint, event.at, isFinishing) : undefined;
  const ofTree = event.type === "before-call" && !event.background ? takeComingCall(log, event) : undefined;
  const { sendingBack, forNextTurn } = event.type === "turn-end" ? takeTurnEnd(log, event) : {};
  if (type === "end") recorded.farewell = takeEnd(log);

  // If this event cannot reach the model, a remedy is kept for one that can.
  const remedies = type === "turn-end" ? [] : giveRemedies(log, verdicts, subagent);
  const hints = [...remedies, ...(mayHint ? verdicts.map(({ hint }) => hint) : []), nearLimit, ofTree, sendingBack];
  return { ...recorded, forNextTurn, level: verdicts.at(-1)?.level ?? 0, hints: hints.flatMap((hint) => hint ?? []) };
}

/** All that it words is for the log or the model, so it is English in the editor and in a replay too. */
export function record(log: Log, event: Happening): Recorded {
  return inEnglish(() => takeEvent(log, event));
}
