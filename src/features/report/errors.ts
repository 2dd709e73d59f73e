import { causeOf } from "../../brake/classify/outcome/cause";
import type { Step } from "../../brake/classify/step";
import type { LedgerLine } from "../../store/sessions/usage-ledger";
import type { RecurringError } from "./model";

/** A failed call, with where it was made and the turns of its session. */
export interface Failed {
  step: Step;
  session: string;
  project: string | undefined;
  turns: LedgerLine[];
}

/** A response is not billed call by call, so each call takes an even share of its turn. */
function dollarsOf({ step, turns }: Failed): number | undefined {
  const withCalls = turns.filter(({ calls }) => calls > 0).sort((a, b) => a.turn - b.turn);
  const turn = withCalls.findLast((line) => line.turn <= step.at) ?? withCalls[0];
  return turn && turn.dollars > 0 ? turn.dollars / turn.calls : undefined;
}

/** Two failures are one error if they have one cause, or if they read the same but for the project's path. */
function namesOf({ step, project }: Failed): string[] {
  const { error = "", errorHash } = step.failure ?? {};
  const cause = causeOf({ error, errorHash });
  // "exit code 1" says nothing without its command.
  const isVague = errorHash === undefined || step.checks?.error === "names-no-error";
  const text = project && project.length > 1 ? error.replaceAll(project, ".") : error;
  return [isVague ? `${step.action} ${text}` : text, ...(cause ? [cause] : [])];
}

function rowOf(group: Failed[]): RecurringError {
  const latest = group.reduce((one, other) => (other.step.at > one.step.at ? other : one)).step;
  const costs = group.flatMap((failed) => dollarsOf(failed) ?? []);
  return {
    error: latest.failure?.error ?? "",
    action: latest.action,
    count: group.length,
    runs: new Set(group.map(({ session }) => session)).size,
    projects: [...new Set(group.flatMap(({ project }) => project ?? []))].sort(),
    dollars: costs.length > 0 ? Number(costs.reduce((sum, cost) => sum + cost).toFixed(6)) : undefined,
  };
}

/** A row for each error, the dearest first. */
export function errorRows(failures: Failed[]): RecurringError[] {
  const groups = new Map<string, Failed[]>();
  const seen = new Set<string>();
  for (const failed of failures) {
    const { at, callHash, batch } = failed.step;
    // A forked session holds a copy of its parent's calls.
    const identity = JSON.stringify([at, callHash, batch, failed.project]);
    const names = namesOf(failed);
    const group = names.map((name) => groups.get(name)).find(Boolean) ?? [];
    const isCopy = seen.has(identity) && !seen.has(identity + failed.session);
    if (isCopy) continue;
    seen.add(identity).add(identity + failed.session);
    group.push(failed);
    for (const name of names) if (!groups.has(name)) groups.set(name, group);
  }
  return [...new Set(groups.values())]
    .map(rowOf)
    .sort((a, b) => (b.dollars ?? 0) - (a.dollars ?? 0) || b.count - a.count);
}
