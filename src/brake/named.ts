import { fingerprint } from "../text/fingerprint";
import { matchesAny } from "./classify/ignore";
import type { Policy } from "./policy";
import { presetOf } from "./presets";
import type { StopReason } from "./rules/rule";

export type NamedKind = "auth" | "gui";

/** An action that an agent reports itself, counted by name across sessions. */
export interface NamedAction {
  name: string;
  count: number;
  /** The times of its first and its latest failure. */
  since: number;
  at: number;
  error?: string | undefined;
  kind?: NamedKind | undefined;
  /** How many of its stops have been closed. This goes into the next stop's id, so that each id is new. */
  closed: number;
  /** The user has allowed failures up to this count, so only a higher count stops it. */
  allowed: number;
  /** The user chose Stop Agent. */
  stoppedByUser?: boolean | undefined;
  /** The user's answer, until `check` has printed it. */
  answer?: string | undefined;
}

export function newNamedAction(name: string, at: number): NamedAction {
  return { name, count: 0, since: at, at, closed: 0, allowed: 0 };
}

export function withFailure(action: NamedAction, at: number, error?: string, kind?: NamedKind): NamedAction {
  return { ...action, count: action.count + 1, at, error: error ?? action.error, kind: kind ?? action.kind };
}

function isExempt({ name }: NamedAction, policy: Policy): boolean {
  return !presetOf(policy).mayStop || matchesAny(policy.ignore, name);
}

export function stopOf(action: NamedAction, policy: Policy): { id: string; reason: StopReason } | undefined {
  const { name, count, since, kind, closed, allowed, stoppedByUser } = action;
  const limit = kind === "auth" ? policy.authLimit : policy.namedLimit;
  if (stoppedByUser || count <= allowed || count < limit || isExempt(action, policy)) return undefined;
  return { id: fingerprint(`${name}\n${since}\n${closed}`).slice(-8), reason: kind === "auth" ? "auth" : "limit" };
}

/** Why `brake check` tells the agent not to go on, if it does. */
export function blockOf(action: NamedAction, policy: Policy): "stopped-by-user" | "stop" | "gui" | undefined {
  if (isExempt(action, policy)) return undefined;
  if (action.stoppedByUser) return "stopped-by-user";
  if (stopOf(action, policy)) return "stop";
  return action.kind === "gui" && action.count >= policy.guiLimit && action.count > action.allowed ? "gui" : undefined;
}

/** Allows one more attempt. The count is kept, so that the ladder's upper levels can still be reached. */
export function withPermission(action: NamedAction, answer = action.answer): NamedAction {
  return { ...action, closed: action.closed + 1, allowed: action.count, stoppedByUser: undefined, answer };
}

export function withStopByUser(action: NamedAction): NamedAction {
  return { ...action, closed: action.closed + 1, stoppedByUser: true };
}
