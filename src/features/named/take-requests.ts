import type { Call } from "../../brake/call";
import { blockOf, newNamedAction, stopOf, withFailure, type NamedAction } from "../../brake/named";
import { namedActions, removeNamed, updateNamed } from "../../store/named/named-actions";
import { traceNamed } from "../../store/named/named-log";
import { claimRequest, requestsIn, savedRequests, type NamedRequest } from "../../store/named/requests";
import { logFault } from "../../store/presence/faults";
import type { Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";

/** Only the user lifts a stop. An agent may itself reset an action that was only told to stop clicking. */
export function needsUser(home: Home, action: NamedAction): boolean {
  return (blockOf(action, home.config) ?? "gui") !== "gui";
}

/** The action once the request is carried out. Undefined if it then has no count. */
export function afterRequest(
  home: Home,
  action: NamedAction | undefined,
  { verb, name, at, error, kind }: NamedRequest,
): NamedAction | undefined {
  if (verb === "record") return withFailure(action ?? newNamedAction(name, at), at, error, kind);
  if (verb === "deliver") return action && { ...action, answer: undefined };
  return action && needsUser(home, action) ? action : undefined;
}

function carryOut(home: Home, request: NamedRequest): void {
  if (request.verb === "reset") {
    const known = namedActions(home).find(({ name }) => name === request.name);
    if (known && !needsUser(home, known) && removeNamed(home, known.name)) traceNamed(home, known, { type: "reset" });
    return;
  }
  const action = updateNamed(home, request.name, (known) => afterRequest(home, known, request));
  if (!action) return;
  const stop = stopOf(action, home.config);
  if (request.verb === "deliver") traceNamed(home, action, { type: "deliver", injected: true });
  else if (stop) traceNamed(home, action, { type: "stop", rule: stop.reason, stop: stop.id, injected: true });
  else traceNamed(home, action, { type: "record", rule: "ladder", injected: true });
}

/** Carries out what our command was asked for in a sandbox. `calls` are those that have just finished. Never throws. */
export function takeRequests(home: Home, calls: readonly Call[] = []): void {
  try {
    // What other commands print may be a stranger's text.
    const ours = calls.filter(({ tool, input }) => tool === "shell" && /brake/i.test(input));
    for (const request of [...savedRequests(home), ...ours.flatMap(({ output }) => requestsIn(output ?? ""))])
      if (claimRequest(home, request)) carryOut(home, request);
  } catch (error) {
    logFault(home.root, `a count from an agent's sandbox was lost: ${messageOf(error)}`);
  }
}
