import type { AgentEvent, Reply } from "../../agents/adapter";
import { excerpt } from "../../text/excerpt";
import { findStop, ownStop } from "../../brake/session";
import { refuseLifting } from "../stops/self-release";
import type { Home } from "../../store/settings/home";
import type { SessionLog } from "../../store/sessions/session-log";
import { isWatched } from "../../store/presence/watchers";
import { brakeCommand } from "../../store/installation/brake-command";
import { catchUp } from "./catch-up";
import { admitRun } from "../stops/jobs";
import { countSpending } from "./spending";
import {
  checkLimits,
  closeTurn,
  countCalls,
  countRefusal,
  openSession,
  openStop,
  sendTurnBack,
  takePrompt,
} from "./driver";
import { takeAnswers } from "./deliver";
import { commandLineOf, guard, isAllowed } from "../gate/guard";
import type { LoadGate } from "../gate/ruling";
import { hold } from "./hold";
import { sessionContext, standingText } from "../instructions/instructions";
import { refuseGui } from "../status/red-flags";
import {
  wayOn,
  wayOnInChat,
  endedNotice,
  continuedText,
  stoppedByUserText,
  heldText,
  NOT_ALLOWED,
  resumedText,
  stoppedText,
} from "../status/stop-text";
import { endSession } from "../status/announce";

function say(log: SessionLog, event: AgentEvent, texts: string[]): Reply {
  if (event.mute) return {};
  const answers = takeAnswers(log, event.subagent).map(({ text }) => text);
  // At a turn's end, any text would send the agent back to work.
  const postponed = event.type === "turn-end" ? undefined : log.session.postponed;
  if (postponed) log.append([{ type: "postpone" }]);
  const all = [...(postponed ? [postponed] : []), ...texts, ...answers];
  return all.length > 0 ? { context: all.join("\n\n"), answered: answers.length > 0 } : {};
}

function stopNotice({ session: { stop, stoppedByUser } }: SessionLog): string | undefined {
  const ended = stoppedByUser ?? stop;
  return ended && endedNotice(ended, stoppedByUser !== undefined);
}

/** Lets the agent take its next step, or holds it, or ends its turn. */
async function settle(log: SessionLog, event: AgentEvent, texts: string[]): Promise<Reply> {
  const own = ownStop(log.session, event.subagent);
  const held = own ?? log.session.stop;
  // Nobody sits at a job, so a window that was left open must not stall it.
  const holds = event.onStop === "hold" && log.session.origin?.job === undefined;
  if (held && !held.turnEnded && holds && isWatched(log.home)) event.onHeld?.(heldText(held, brakeCommand(log.home)));
  if (held && holds && !(await hold(log, held.id))) return {};
  const { stoppedByUser, closed } = log.session;
  const stop = held && findStop(log.session, held.id);
  // An agent whose own stop has closed takes its answer at once. Any other waits for the next stop too.
  if (!stop && !own && log.session.stop) return settle(log, event, texts);
  if (!stop && !stoppedByUser) {
    if (held && event.abandoned?.()) return {};
    const continued = closed.some(({ id, how }) => id === held?.id && how === "continue");
    return say(log, event, held && continued ? [...texts, continuedText(held)] : texts);
  }
  if (event.onStop === "defer") return {};
  const reason = stoppedByUser ? stoppedByUserText(stoppedByUser) : stop && stoppedText(stop, brakeCommand(log.home));
  if (stop && !stop.turnEnded) log.append([{ type: "release", stop: stop.id }]);
  const way =
    stop && !stoppedByUser && event.hasSlashCommand
      ? wayOnInChat(stop, log.session.origin)
      : wayOn(stoppedByUser ? undefined : stop, brakeCommand(log.home));
  const notice = `${stopNotice(log) ?? ""} ${way}`;
  if (event.type !== "before-tool") return { halt: reason, notice };
  log.append([
    { type: "refuse", rule: stoppedByUser ? "halt" : "stop", action: excerpt(event.call.input || event.call.name) },
  ]);
  return { halt: reason, refuse: reason, notice };
}

/** A refusal costs a request like any call, so an agent that keeps being refused is stopped. */
async function refused(
  log: SessionLog,
  event: Extract<AgentEvent, { type: "before-tool" }>,
  reason: string,
): Promise<Reply> {
  const wasStopped = Boolean(log.session.stop ?? log.session.stoppedByUser);
  const hint = countRefusal(log, event.call, reason, event.subagent);
  const { context, ...ending } = wasStopped || !log.session.stop ? {} : await settle(log, event, []);
  return { ...ending, refuse: [reason, hint?.text, context, ending.refuse].filter(Boolean).join("\n\n") };
}

/** The agent wants to end its turn anyway, so at a stop the hook that keeps sending it back is overruled. */
async function endTurnAgain(log: SessionLog, event: AgentEvent): Promise<Reply> {
  // It spends without a call, so no step would notice.
  checkLimits(log, event.subagent, true);
  closeTurn(log, true);
  return {
    ...(await settle(log, { ...event, onStop: event.onStop === "hold" ? "hold" : "end" }, [])),
    overrulesHooks: true,
  };
}

async function beforeTool(
  log: SessionLog,
  event: Extract<AgentEvent, { type: "before-tool" }>,
  loadGate: LoadGate,
): Promise<Reply> {
  const { call, subagent, background } = event;
  const selfRelease = refuseLifting(log, commandLineOf(event) ?? "", event.origin.cwd);
  if (selfRelease) return refused(log, event, selfRelease);
  if (event.asksUser) return {};
  if (!background) admitRun(log);
  const settled = background ? {} : await settle(log, event, []);
  if (settled.refuse) return settled;
  if (settled.answered && event.chosenBeforeAnswer) return { refuse: settled.context };
  const flagged = call.gui && refuseGui(log, call.gui, subagent);
  const { refuse = flagged, warning, question } = await guard(log, event, loadGate);
  if (warning && event.mute && !background) log.append([{ type: "postpone", text: warning }]);
  if (question) openStop(log, question, subagent);
  const reply = question ? await settle(log, event, []) : {};
  const context = [settled.context, reply.context, warning].filter(Boolean).join("\n\n");
  const unanswered = question && !isAllowed(log, question.key) ? NOT_ALLOWED : undefined;
  const refusal = reply.refuse ?? refuse ?? unanswered;
  // With a refusal, some agents pass on its reason alone.
  if (refuse && !question && !background) return refused(log, event, [refuse, context].filter(Boolean).join("\n\n"));
  if (refusal)
    return { halt: reply.halt, notice: reply.notice, refuse: [refusal, context].filter(Boolean).join("\n\n") };
  return context ? { context } : {};
}

function meter(log: SessionLog, event: AgentEvent): void {
  const { type, usage, subagent } = event;
  if (type === "step") {
    const until = event.calls.length > 0 && event.userReply === undefined ? log.now : undefined;
    countSpending(log, { calls: event.calls, usage, subagent, until });
  } else if (usage ?? (type !== "before-tool" && type !== "outcome")) {
    const until = type === "turn-end" ? log.now : undefined;
    countSpending(log, { usage, subagent, until, opening: type === "start" || type === "prompt" });
  }
}

function prompt(log: SessionLog, event: Extract<AgentEvent, { type: "prompt" }>): Reply | Promise<Reply> {
  const before = log.session.stop ?? log.session.stoppedByUser;
  if (event.human) takePrompt(log, event.text);
  const hint = checkLimits(log, event.subagent, event.mute);
  const { stop, origin } = log.session;
  // A run of a job ends before it costs a request. A person can still talk to the agent, whose calls are held.
  if (stop && origin?.job !== undefined) return settle(log, { ...event, onStop: "end" }, []);
  if (stop && stop.id !== before?.id) return { context: stoppedText(stop, brakeCommand(log.home)) };
  return say(log, event, [...(event.human && before ? [resumedText(before)] : []), ...(hint ? [hint.text] : [])]);
}

/** The notice is for an agent that has told nobody why it stopped. */
function end(log: SessionLog): Reply {
  const notice = stopNotice(log);
  endSession(log);
  return notice ? { notice } : {};
}

/** Everything that follows from one event of an agent. It takes long only while it holds an attended stop. */
export async function handle(home: Home, event: AgentEvent, loadGate: LoadGate): Promise<Reply> {
  if (!home.config.enabled) return {};
  if (event.type === "standing-text")
    return { context: standingText(home, event.ownTexts, event.maxLength, event.origin.agent) };
  const log = openSession(home, event);
  meter(log, event);
  const texts = catchUp(log, event);
  const reply = await respond(log, event, loadGate);
  if (texts.length === 0 || log.session.stop) return reply;
  return { ...reply, context: [...texts, reply.context].filter(Boolean).join("\n\n") };
}

async function respond(
  log: SessionLog,
  event: Exclude<AgentEvent, { type: "standing-text" }>,
  loadGate: LoadGate,
): Promise<Reply> {
  const { home } = log;
  switch (event.type) {
    case "start":
      return { context: sessionContext(home, log, event.ownTexts, event.standing) };
    case "prompt":
      return prompt(log, event);
    case "before-tool":
      return beforeTool(log, event, loadGate);
    case "outcome":
      log.append([{ type: "outcome", callId: event.callId, cancelled: event.cancelled }]);
      return {};
    case "step": {
      admitRun(log);
      const verdicts = countCalls(log, event.calls, event.subagent, event.mute);
      if (event.userReply !== undefined) takePrompt(log, log.session.prompt ?? event.userReply);
      const hints = [...verdicts.map(({ hint }) => hint), checkLimits(log, event.subagent, event.mute)];
      return settle(
        log,
        event,
        hints.flatMap((hint) => hint?.text ?? []),
      );
    }
    case "turn-end": {
      const hint = event.mute ? undefined : sendTurnBack(log, event.text, event.subagent);
      if (event.sentBack && !hint) return endTurnAgain(log, event);
      const reply = await settle(log, event, hint ? [hint.text] : []);
      if (!reply.context) closeTurn(log);
      return reply;
    }
    case "end":
      return end(log);
  }
}
