import { setups } from "../../agents";
import { agentName } from "../../agents/names";
import type { Spent, Tally } from "../../brake/budget/spend";
import { readFaults } from "../../store/presence/faults";
import { currentRun, RUN_VARIABLE, saveRun, type Run, type RunOutcome } from "../../store/presence/runs";
import { runTotal } from "../../store/sessions/run-ledger";
import type { Home } from "../../store/settings/home";
import { newId } from "../../system/files";
import { Child, type Exit } from "../../system/processes/child";
import { agentProcess } from "../../system/processes/processes";
import { endTree } from "../../system/processes/tree";
import { UserError } from "../../system/user-error";
import { isPlanUnmeasured } from "../live/plan";
import { installLauncher } from "../setup/install";
import { PATIENCE_MS, startGuard } from "./guard";
import { sendLastAlerts } from "./last-alerts";
import { lendHooks, type Launch } from "./lend";
import { restoreSettings } from "./loans";
import { RunSessions, type RunStop } from "./sessions";
import { supervise, type OnHeld } from "./supervise";
import { projectChecker, termsFor } from "./terms";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

// `brake run`: starts a command with our hooks, owns its processes, and leaves the agent's settings as they were.

export interface RunRequest {
  command: string[];
  cwd: string;
  budget: Partial<Spent>;
  job: string | undefined;
  waits: boolean;
  /** The folder that holds the running bundles. */
  dist: string;
  tell: (text: string) => void;
  onHeld: OnHeld;
}

export interface RunResult extends RunOutcome {
  /** How the command exited, if it did so by itself. */
  exit: Exit | undefined;
  spent: Tally;
  /** What may have kept us from hearing the agent. */
  causes: string[];
}

function causesOfSilence(home: Home, run: Run, { agent, failures }: Launch): string[] {
  const unlent = [...failures].map(([id, cause]) =>
    t("{agent} could not be given our hooks: {cause}", { agent: agentName(id), cause }),
  );
  const connector = setups("connector").get(agent ?? "");
  const findings = connector?.isConnected(home) ? connector.diagnose(home, run.cwd) : [];
  const problems = findings.filter(({ severity }) => severity === "problem");
  return [...unlent, ...problems.map(({ message, remedy }) => sentences(message, remedy))];
}

function faultsSince(home: Home, time: number): string[] {
  const messages = readFaults(home).flatMap(({ at, message }) => (at >= time ? message : []));
  return [...new Set(messages)].map((message) => t("A fault of ours during the run: {message}", { message }));
}

function beginRun(
  home: Home,
  { cwd, budget, job, waits, dist, tell }: RunRequest,
  checkFolder: (cwd: string) => void,
): Run {
  const outer = currentRun(home)?.terms;
  const terms = { id: newId(), limits: [], waits, within: outer && [outer.id, ...(outer.within ?? [])] };
  const run: Run = { terms, began: Date.now(), cwd, job, process: agentProcess(process.pid) };
  try {
    const { limits, notices } = termsFor(home, cwd, budget);
    checkFolder(cwd);
    notices.forEach(tell);
    run.terms.limits = limits;
    installLauncher(home, dist);
  } catch (error) {
    // Otherwise `brake stopped` would answer for the run before this one.
    if (error instanceof UserError) saveRun(home, { ...run, outcome: { at: Date.now() } });
    throw error;
  }
  saveRun(home, run);
  return run;
}

export async function runCommand(home: Home, request: RunRequest): Promise<RunResult> {
  const { tell, onHeld } = request;
  const onFolder = projectChecker(home, tell);
  const run = beginRun(home, request, onFolder);
  const { id } = run.terms;
  const sessions = new RunSessions(home, run);
  const child = new Child(`${RUN_VARIABLE}=${id}`);
  const guard = startGuard(home, id, request.dist);
  const end = async (): Promise<void> => {
    const survivors = await endTree(child.tree, PATIENCE_MS);
    if (survivors.length > 0)
      tell(t("These processes of the run could not be ended: {survivors}.", { survivors: survivors.join(", ") }));
  };
  let stopped: RunStop | undefined;
  try {
    const launch = lendHooks(home, run, request.command);
    const failure = launch.failures.get(launch.agent ?? "");
    if (failure)
      throw new UserError(
        t("the agent was not started, since it could not be given our hooks: {failure}", { failure }),
      );
    const began = performance.now();
    await child.start(launch.command, launch.env);
    guard.watch(child.tree);
    stopped = await supervise(home, run, { child, sessions, onHeld, onFolder });
    const { exit } = child;
    const minutes = (performance.now() - began) / 60_000;
    // What a healthy run leaves running, such as a server, is its own business.
    if (stopped || child.wasInterrupted || exit?.signal) await end();

    // An agent's last words may have used up the budget, and a slow hook may only now have said so.
    run.outcome = sessions.close(stopped ?? sessions.stops()[0]);
    faultsSince(home, run.began).forEach(tell);
    if (sessions.current().some(isPlanUnmeasured))
      tell(t("Your plan limit could not be measured in this run, since its agent gave no figures of a plan."));
    const { spent } = runTotal(home, id);
    const causes = run.outcome.session === undefined ? causesOfSilence(home, run, launch) : [];
    return { ...run.outcome, exit, spent: { ...spent, minutes }, causes };
  } catch (error) {
    // With nobody to watch it, the agent must not go on.
    await end();
    throw error;
  } finally {
    try {
      saveRun(home, { ...run, outcome: run.outcome ?? { at: Date.now() } });
      restoreSettings(home).forEach(tell);
      await sendLastAlerts(home, run);
    } finally {
      await guard.dismiss();
      child.dispose();
    }
  }
}
