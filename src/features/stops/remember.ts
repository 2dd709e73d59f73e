import { causeOf } from "../../brake/classify/outcome/cause";
import type { Step } from "../../brake/classify/step";
import { isLoopReason } from "../../brake/rules/rule";
import { withdraw } from "../../store/presence/inbox";
import { readEntries } from "../../store/sessions/log-reader";
import { deleteRemedy, saveRemedy, type Remedy } from "../../store/sessions/remedies";
import { logFile } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { projectFolder } from "../../system/project-folder";
import { UserError } from "../../system/user-error";
import { excerpt } from "../../text/excerpt";
import { fingerprint } from "../../text/fingerprint";
import { t } from "../../text/l10n";
import { redact } from "../../text/redact";
import type { StopStatus } from "../status/status";

// Making and removing remedies. features/live/remedies.ts gives them to the agents.

/** It is paid for in tokens each time that it is given. */
const MAX_LENGTH = 4000;

/** The failed call that the stop came at. */
function failedStep(home: Home, { id, action, session }: StopStatus): Step | undefined {
  let latest: Step | undefined;
  let found: Step | undefined;
  if (!session) return undefined;
  readEntries(home, logFile(home, session.key), (entry) => {
    if (entry.type === "call" && entry.step.action === action) latest = entry.step;
    if (entry.type === "stop" && entry.stop.id === id) found ??= latest;
  });
  return found;
}

/** What a remedy for this stop would be known by. Undefined unless the stop came at an error in a known folder. */
export function remedyFor(home: Home, stop: StopStatus): Omit<Remedy, "text" | "at"> | undefined {
  const cwd = stop.session?.cwd;
  const step = isLoopReason(stop.reason) ? failedStep(home, stop) : undefined;
  const { error = "", errorHash } = step?.failure ?? {};
  if (cwd === undefined || errorHash === undefined) return undefined;
  const project = projectFolder(cwd, home.user);
  const actionHash = step?.checks?.error === "timed-out" ? step.actionHash : undefined;
  const id = fingerprint(JSON.stringify([project, causeOf({ error, errorHash }), actionHash])).slice(0, 8);
  return { id, project, error, errorHash, actionHash };
}

/** Keeps an answer as the remedy for its stop's error, in place of any earlier one. */
export function remember(home: Home, stop: StopStatus, answer: string): Remedy {
  const known = remedyFor(home, stop);
  if (!known)
    throw new UserError(t("the answer cannot be remembered, as that stop did not come at an error in a project"));
  if (answer.length > MAX_LENGTH)
    throw new UserError(
      t("the answer cannot be remembered, as it has more than {count} characters", { count: MAX_LENGTH }),
    );
  const remedy = { ...known, text: redact(answer.trim()), at: Date.now() };
  saveRemedy(home, remedy);
  withdraw(home, "failed-remedy", remedy.id);
  return remedy;
}

export function forgetRemedy(home: Home, id: string): void {
  if (!deleteRemedy(home, id))
    throw new UserError(t("no remedy has the id {id}; brake remedies lists them", { id: excerpt(id, 40) }));
  withdraw(home, "failed-remedy", id);
}
