import type { AgentEvent } from "../../agents/adapter";
import { findAgent } from "../../agents";
import { inOurWords, toolNamed } from "../../agents/kit/tools";
import { interest } from "../../agents/interest";
import { NOTE_ENDING } from "../../store/installation/launcher";
import type { Fact } from "../../brake/entry";
import { quote, withoutTags } from "../../text/quote";
import type { Evidence } from "../../brake/verdict";
import { isWithin } from "../../system/files";
import { asObject, asString } from "../../system/json";
import type { SessionLog } from "../../store/sessions/session-log";
import type { LoadGate, Objection } from "./ruling";
import { announceWrite } from "../status/announce";

// The gate's part in a hook: whether to ask the rules at all, and what to do about their objections.

type BeforeCall = Extract<AgentEvent, { type: "before-call" }>;

const MOST_TOLD = 3;
const GOES_THROUGH = "This call goes through, and is flagged for the user.";
const RECONSIDER =
  "This call goes through. Would the following still hold on another machine, next month? If not, take it out again.";
const WAITS_FOR_USER = "It now waits for the user's approval. Do not send it again.";

export interface Guarded {
  refuse?: string;
  /** The call goes through with this warning. */
  warning?: string | undefined;
  /** For the stop that asks the user about this call. */
  question?: Evidence;
  /** What is to be recorded if the call does go through. */
  flags?: Objection[] | undefined;
}

/** The line that a call would give to a shell. */
export function commandLineOf({ call, args, origin }: BeforeCall): string | undefined {
  if (call.tool === "shell") return call.input;
  const tool = toolNamed(findAgent(origin.agent)?.tools, call.name);
  return tool.startsCommand && asString(inOurWords(tool, args).command);
}

function isOfInterest({ home }: SessionLog, { call, args, origin }: BeforeCall): boolean {
  if (call.gui) return false;
  const text = JSON.stringify(args ?? "").replaceAll("\\\\", "/");
  const { tools, texts, noteFolders, folders } = interest(home);
  const worksInOurFolder = folders.some((folder) => isWithin(folder, origin.cwd ?? home.user));
  const signs = text.includes(NOTE_ENDING) ? [...texts, ...noteFolders] : texts;
  return worksInOurFolder || tools.includes(call.name) || signs.some((sign) => text.includes(sign));
}

function listed(objections: Objection[]): string {
  return objections
    .slice(0, MOST_TOLD)
    .map(({ found, advice, quotes }) => (quotes ? `\n- ${withoutTags(advice)}` : `\n- ${quote(found)}: ${advice}`))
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

function refuse(log: SessionLog, objections: Objection[], wayOut: string): Guarded {
  log.append(trace("refuse", objections));
  return { refuse: `[Agent Brake] This call was not made.${listed(objections)}\n${wayOut}` };
}

function warning(opening: string, objections: Objection[]): string {
  return objections.length > 0 ? `[Agent Brake] ${opening}${listed(objections)}` : "";
}

function ask({ rule, key, target, found }: Objection): Guarded {
  const reason = rule === "settings" ? "settings" : "dangerous";
  return { question: { since: Date.now(), reason, key, action: target, error: found, count: 1 } };
}

export async function guard(log: SessionLog, event: BeforeCall, loadGate: LoadGate): Promise<Guarded> {
  if (!isOfInterest(log, event)) return {};
  const { call, args, origin, background } = event;
  const planned = {
    agent: origin.agent,
    name: call.name,
    args: asObject(args) ?? {},
    line: commandLineOf(event),
    cwd: origin.cwd ?? log.home.user,
  };
  const gate = await loadGate();
  const objections = gate.objectionsTo(log.home, planned, log.key);
  const withEffect = (wanted: Objection["effect"]): Objection[] => objections.filter(({ effect }) => effect === wanted);
  const isNew = ({ key }: Objection): boolean => !log.session.objectionsSent.includes(key);
  const questions = log.paused ? [] : withEffect("ask").filter(({ key }) => !isAllowed(log, key));
  // Nobody waits for a background review, and its write must not stop the conversation: it is refused instead.
  const refusals = [...withEffect("refuse"), ...(background ? questions : [])];
  const returned = withEffect("return").filter(isNew);
  if (refusals.length > 0) return refuse(log, [...refusals, ...returned], "Only the user can allow this.");
  if (returned.length > 0) return refuse(log, returned, "Save it without that, or as advised above.");
  // In a conversation the user sees the agent insist. In the background nobody does.
  if (background && withEffect("return").length > 0) {
    const waits = gate.holdForApproval(log.home, planned);
    return refuse(log, withEffect("return"), waits ? WAITS_FOR_USER : "Only the user can allow this.");
  }
  if (questions[0]) return ask(questions[0]);
  const flagged = objections.filter(({ effect }) => effect !== "caution");
  const cautions = withEffect("caution").filter(isNew);
  const warnings = [warning(GOES_THROUGH, withEffect("flag")), warning(RECONSIDER, cautions)].filter(Boolean);
  return { flags: [...flagged, ...cautions], warning: warnings.length > 0 ? warnings.join("\n\n") : undefined };
}

/** The call goes through despite these objections. */
export function recordFlags(log: SessionLog, flags: Objection[]): void {
  log.append(trace("flag", flags));
  for (const { write, effect } of flags) {
    // The user has already allowed a write that they were asked about, so it does not go into the inbox.
    if (write && effect !== "ask" && effect !== "caution") announceWrite(log.home, write, log.session.origin);
  }
}
