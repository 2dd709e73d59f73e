import type { AgentEvent } from "../../agents/adapter";
import { findAgent } from "../../agents";
import { inOurWords, toolNamed } from "../../agents/kit/tools";
import { interest } from "../../agents/interest";
import type { Fact } from "../../brake/entry";
import { quote } from "../../text/quote";
import type { Evidence } from "../../brake/verdict";
import { asObject, asString } from "../../system/json";
import type { SessionLog } from "../../store/sessions/session-log";
import type { LoadGate, Objection } from "./ruling";
import { announceWrite } from "../status/announce";

// The gate's part in a hook: whether to ask the rules at all, and what to do about their objections.

type BeforeTool = Extract<AgentEvent, { type: "before-tool" }>;

const MOST_TOLD = 3;

export interface Guarded {
  refuse?: string;
  /** The call goes through with this warning. */
  warning?: string;
  /** For the stop that asks the user about this call. */
  question?: Evidence;
}

/** The line that a call would give to a shell. */
export function commandLineOf({ call, args, origin }: BeforeTool): string | undefined {
  if (call.tool === "shell") return call.input;
  const tool = toolNamed(findAgent(origin.agent)?.tools, call.name);
  return tool.startsCommand && asString(inOurWords(tool, args).command);
}

function isOfInterest({ home }: SessionLog, { call, args }: BeforeTool): boolean {
  if (call.gui) return false;
  const text = JSON.stringify(args ?? "").replaceAll("\\\\", "/");
  const { tools, texts } = interest();
  return tools.includes(call.name) || [...texts, home.root].some((sign) => text.includes(sign));
}

function listed(objections: Objection[]): string {
  return objections
    .slice(0, MOST_TOLD)
    .map(({ found, advice }) => `\n- ${quote(found)}: ${advice}`)
    .join("");
}

function trace(type: "refuse" | "flag", objections: Objection[]): Fact[] {
  return objections
    .slice(0, 10 * MOST_TOLD)
    .map(({ rule, key, target, found }) => ({ type, rule, key, action: `${target}: ${found}` }));
}

/** The user has been asked about this very call, and chose Continue. */
export function isAllowed({ session }: SessionLog, key: string): boolean {
  return session.closed.some((stop) => stop.key === key && stop.how === "continue");
}

function ask({ rule, key, target, found }: Objection): Guarded {
  const reason = rule === "settings" ? "settings" : "dangerous";
  return { question: { since: Date.now(), reason, key, action: target, error: found, count: 1 } };
}

export async function guard(log: SessionLog, event: BeforeTool, loadGate: LoadGate): Promise<Guarded> {
  if (!isOfInterest(log, event)) return {};
  const { call, args, origin, background } = event;
  const planned = {
    agent: origin.agent,
    name: call.name,
    args: asObject(args) ?? {},
    line: commandLineOf(event),
    cwd: origin.cwd ?? log.home.user,
  };
  const objections = (await loadGate()).objectionsTo(log.home, planned);
  const questions = log.paused ? [] : objections.filter(({ effect, key }) => effect === "ask" && !isAllowed(log, key));
  // Nobody waits for a background review, and its write must not stop the conversation: it is refused instead.
  const refusals = [...objections.filter(({ effect }) => effect === "refuse"), ...(background ? questions : [])];
  const returned = objections.filter(({ effect, key }) => effect === "return" && !log.session.returned.includes(key));
  if (refusals.length + returned.length > 0) {
    log.append(trace("refuse", [...refusals, ...returned]));
    const wayOut =
      refusals.length > 0
        ? "Only the user can allow this."
        : "If it does hold on another machine, next month, make the same call again: it will be saved and flagged for the user.";
    return { refuse: `[Agent Brake] This call was not made.${listed([...refusals, ...returned])}\n${wayOut}` };
  }
  if (questions[0]) return ask(questions[0]);
  log.append(trace("flag", objections));
  // What the user was asked about, and allowed, is no news to them.
  for (const { write, effect } of objections) if (write && effect !== "ask") announceWrite(log.home, write, origin);
  const news = objections.filter(({ effect }) => effect === "flag");
  return news.length > 0
    ? { warning: `[Agent Brake] This call goes through, and is flagged for the user.${listed(news)}` }
    : {};
}
