import { isAbsolute } from "node:path";
import { existsSync } from "node:fs";
import type { Connector, Diagnosis } from "../../agents/connector";
import { setups } from "../../agents";
import { agentName } from "../../agents/names";
import { hasVanished } from "../../agents/views";
import { excerpt } from "../../text/excerpt";
import { isWatched } from "../../store/presence/watchers";
import { isOrphaned } from "../../store/installation/connections";
import { markChecked, readFaults } from "../../store/presence/faults";
import { messageOf, newId } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { hasAlerts } from "../../store/settings/alerts";
import { encodingProblems } from "../../store/settings/encodings";
import { pausedUntil } from "../../store/sessions/pause";
import { SessionLog, sessionKey, storedSessions } from "../../store/sessions/session-log";
import { BANNER } from "../instructions/instructions";
import { diskLapses, ledgerLapses, settingsLapses, vanishedHooks, type Lapse } from "../status/lapses";
import { Overview } from "../status/overview";
import { budgetFindings, budgetSummary } from "./check-budget";
import { planFindings } from "./plan-setup";
import { findProgram, runLine } from "../../system/processes/programs";
import { projectOf } from "../../store/settings/project";
import { withProjectConfig } from "../../store/settings/project-config";
import { Unheard } from "../status/unheard";
import { checkVersion } from "./agent-version";
import { momentText } from "../../text/days";
import { t } from "../../text/l10n";
import { labelled, sentences, withFullStop } from "../../text/punctuation";

export interface Checkup {
  subject: string;
  summary: string;
  findings: Diagnosis[];
}

export function hasProblems(checkups: Checkup[]): boolean {
  return checkups.some(({ findings }) => findings.some(({ severity }) => severity === "problem"));
}

function problem(message: string, remedy: string): Diagnosis {
  return { severity: "problem", message, remedy };
}

function lapseProblem({ message, remedy }: Lapse): Diagnosis {
  return problem(withFullStop(message), remedy);
}

function note(message: string, remedy: string): Diagnosis {
  return { severity: "note", message, remedy };
}

function checkState(home: Home): Diagnosis[] {
  try {
    const { fault } = new Overview(home).status();
    // Any write would do to prove the folder; a session's is the one that the hooks need.
    const log = new SessionLog(home, sessionKey({ agent: "doctor", session: newId() }));
    log.append([{ type: "end" }]);
    log.remove();
    // A lapse is reported as a problem of its own.
    const findings =
      fault && !("remedy" in fault)
        ? [
            note(
              t("The latest fault was: {message}.", { message: fault.message }),
              t("A check without problems clears it from the status. brake log lists every fault."),
            ),
          ]
        : [];
    if (pausedUntil(home) !== undefined) findings.push(note(t("The brake is paused."), t("Run: brake resume")));
    if (hasAlerts(home.config.alerts))
      return [
        ...findings,
        note(t("Each stop is sent to you as an alert."), t("To send a test, run: brake alerts test")),
      ];
    if (isWatched(home)) return findings;
    return [
      ...findings,
      note(
        t("No VS Code window or brake watch is open, so a stop ends the agent's turn."),
        t("To be asked instead, open one, or run: brake alerts setup"),
      ),
    ];
  } catch (error) {
    return [
      problem(
        t("The state directory cannot be used: {cause}.", { cause: messageOf(error) }),
        t("Make {state} a writable folder, or move it away.", { state: home.state }),
      ),
    ];
  }
}

function checkOnStop({ config, configFile, env }: Home): Diagnosis[] {
  const [program] = config.onStop;
  if (program === undefined) return [];
  if (isAbsolute(program) ? existsSync(program) : findProgram(program, env))
    return [
      note(t("Each stop runs your onStop program."), t("To send a test message, run: brake doctor --try-on-stop")),
    ];
  return [
    problem(
      t("The onStop program {program} was not found.", { program }),
      t("Give its full path in {configFile}.", { configFile }),
    ),
  ];
}

function checkProject(home: Home, cwd: string): Checkup[] {
  const project = projectOf(home, cwd);
  if (!project) return [];
  const { problems } = withProjectConfig(home.config, project.texts.config ?? "", project.folder);
  const findings = problems.map(({ line, message }) =>
    problem(t("config.json, line {line}: {message}.", { line, message }), t("Correct that line.")),
  );
  if (project.problem) findings.push(problem(withFullStop(project.problem), t("Correct that file.")));
  else if (!project.trusted) {
    const state = project.accepted
      ? t("Its files have changed. The settings and rules that you accepted still hold.")
      : t("Its settings and rules do not apply yet.");
    findings.push(note(state, t("To accept them as they are now, run: brake trust")));
  }
  return [
    {
      subject: t("This project"),
      summary: project.trusted ? t("{folder}, accepted", { folder: project.folder }) : project.folder,
      findings,
    },
  ];
}

function checkOurselves(home: Home): Checkup {
  const ofDisk = diskLapses(home);
  const lapses = [...settingsLapses(home), ...ofDisk, ...ledgerLapses(home)];
  const findings = lapses.map(lapseProblem);
  findings.push(
    ...encodingProblems(home).map((message) => problem(withFullStop(message), t("Open it and save it again."))),
  );
  if (!home.config.enabled)
    findings.push(
      note(
        t("The brake is switched off."),
        t('Set "enabled" to true in {configFile}.', { configFile: home.configFile }),
      ),
    );
  return {
    subject: "Agent Brake",
    summary: home.root,
    findings: [...findings, ...checkOnStop(home), ...(ofDisk.length > 0 ? [] : checkState(home))],
  };
}

/** Starts a made-up session through the very command that the agent would run. */
async function prove(home: Home, agent: string, connector: Connector): Promise<Diagnosis[]> {
  if (isOrphaned(home, agent))
    return [
      problem(
        t("The extension that connected it has been uninstalled, so its hooks do nothing."),
        t("Run brake connect {agent} to use them without it, or brake disconnect --all.", { agent }),
      ),
    ];
  const session = `doctor-${newId()}`;
  const { command, shell, payload } = connector.probe(home, session);
  const started = Date.now() - 1000;
  const { stdout, complaint } = await runLine(command, { shell, env: home.env, input: JSON.stringify(payload) });
  if (stdout.includes(BANNER)) {
    new SessionLog(home, sessionKey({ agent, session })).remove();
    return [];
  }
  const cause =
    readFaults(home).findLast(({ at }) => at >= started)?.message ?? (excerpt(complaint) || t("it printed nothing"));
  return [
    problem(
      t("The installed hook does not work: {cause}.", { cause }),
      t("With Node.js 20 or later, or from VS Code, connect it again: brake connect {agent}", { agent }),
    ),
  ];
}

async function checkAgent(home: Home, agent: string, connector: Connector, cwd: string): Promise<Checkup> {
  const subject = agentName(agent);
  try {
    if (hasVanished(home, agent) && !isOrphaned(home, agent)) {
      return { subject, summary: t("no longer connected"), findings: [lapseProblem(vanishedHooks(agent))] };
    }
    if (!connector.isConnected(home))
      return { subject, summary: t("not connected"), findings: connector.advise?.(home) ?? [] };
    const heard = storedSessions(home).find(({ key }) => key.startsWith(`${agent}.`))?.modified;
    const [failures, { version, findings: ofVersion }] = await Promise.all([
      home.config.enabled ? prove(home, agent, connector) : [],
      checkVersion(home, agent),
    ]);
    const summary = sentences(
      t("connected."),
      home.config.enabled && failures.length === 0 && t("Its hook passed our test."),
      heard ? t("A session last used it on {time}.", { time: momentText(heard) }) : t("No session has used it yet."),
      version ? t("Its version is {version}.", { version }) : t("Its version is unknown."),
    );
    const unheard = new Unheard().lapses(home, agent).map(lapseProblem);
    const findings = [...failures, ...unheard, ...ofVersion, ...connector.diagnose(home, cwd)];
    return { subject, summary, findings };
  } catch (error) {
    return {
      subject,
      summary: t("could not be checked"),
      findings: [problem(withFullStop(messageOf(error)), t("Correct that, and run the doctor again."))],
    };
  }
}

export async function doctor(home: Home, cwd: string): Promise<Checkup[]> {
  const checkups = [checkOurselves(home), ...checkProject(home, cwd)];
  for (const [agent, connector] of setups("connector")) checkups.push(await checkAgent(home, agent, connector, cwd));
  const summary = budgetSummary(home);
  if (summary)
    checkups.push({ subject: t("Budget"), summary, findings: [...planFindings(home), ...budgetFindings(home)] });
  if (!hasProblems(checkups)) markChecked(home);
  return checkups;
}

export function formatCheckups(checkups: Checkup[]): string {
  const lines = checkups.flatMap(({ subject, summary, findings }) => [
    labelled(subject, summary),
    ...findings.flatMap(({ severity, message, remedy }) => [
      `  ${severity === "problem" ? t("problem: {message}", { message }) : t("note: {message}", { message })}`,
      `    ${remedy}`,
    ]),
  ]);
  return [...lines, "", hasProblems(checkups) ? t("There are problems: see above.") : t("No problems found.")].join(
    "\n",
  );
}
