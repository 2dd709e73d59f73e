import type { Closure, Stop } from "../../brake/entry";
import { excerpt } from "../../text/excerpt";
import { blockOf, stopOf, withStopByUser, withPermission } from "../../brake/named";
import type { Home } from "../../store/settings/home";
import { namedActions, updateNamed } from "../../store/named/named-actions";
import { traceNamed } from "../../store/named/named-log";

// How the stops of named actions close.

/** Returns false when that stop is no longer open. */
export function closeNamed(home: Home, name: string, id: string, how: Closure, answer?: string): boolean {
  const closed = updateNamed(home, name, (action) => {
    if (!action || stopOf(action, home.config)?.id !== id) return undefined;
    return how === "halt" ? withStopByUser(action) : withPermission(action, answer);
  });
  if (closed) traceNamed(home, closed, { type: "close", rule: how, stop: id });
  return closed !== undefined;
}

/** The user has dealt with a streak that the agent named, so recording its last failure must not stop it again. */
export function allowRecordOf(home: Home, { name, count }: Stop): void {
  const twin = name === undefined ? undefined : namedActions(home).find((action) => excerpt(action.name) === name);
  if (!twin) return;
  updateNamed(home, twin.name, (action) => {
    if (!action) return undefined;
    return { ...withPermission(action), allowed: action.count < count ? action.count + 1 : action.count };
  });
}

/** The user has written to an agent that uses these actions, which is the answer that it was told to ask for. */
export function liftNamedStops(home: Home, names: readonly string[], observed: Stop | undefined): void {
  if (observed) allowRecordOf(home, observed);
  if (names.length === 0) return;
  for (const { name } of namedActions(home).filter((action) => names.includes(excerpt(action.name)))) {
    const lifted = updateNamed(home, name, (action) =>
      action && blockOf(action, home.config) ? withPermission(action) : undefined,
    );
    if (lifted) traceNamed(home, lifted, { type: "close", rule: "prompt" });
  }
}
