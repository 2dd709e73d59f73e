import { basename } from "node:path";
import * as vscode from "vscode";
import { agentName } from "../../agents/names";
import { grantKey, isWindow, limitAmountText, limitName, type Limit } from "../../brake/budget/limits";
import { percentText, WINDOWS, type PlanWindow } from "../../brake/budget/plan";
import { limitProblem, saveLimit, type LimitKind } from "../../features/budget/save-limit";
import { gaugeLine, limitText, settingsFileOf } from "../../features/budget/wording";
import { budgetSummary } from "../../features/setup/check-budget";
import { lackingPlanFeed } from "../../features/setup/plan-setup";
import { evidenceText, type Proposal } from "../../features/usage/propose";
import { inProject } from "../../store/settings/project";
import { numberIn } from "../../text/typed-number";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { type Choice, choice, section, choose } from "../editor/choices";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

const UNIT_ORDER = ["dollars", "calls", "tokens", "minutes"] as const;
const SCOPE_ORDER = ["day", "turn", "session"] as const;
/** One limit on the day's bill, and one that can be measured for every agent. */
const ADVISED = ["day.dollars", "turn.calls"];

/** These leave a part of a subscription for the day. */
const USUAL_SHARES: Record<PlanWindow, number> = { fiveHour: 80, week: 90 };

function kindText({ scope, unit }: LimitKind): string {
  if (isWindow(unit))
    return unit === "week" ? t("Percent of a plan's weekly window") : t("Percent of a plan's five-hour window");
  const units = { dollars: t("Dollars"), calls: t("Calls"), tokens: t("Tokens"), minutes: t("Minutes") }[unit];
  if (scope === "day") return t("{units} a day", { units });
  return scope === "turn" ? t("{units} a turn", { units }) : t("{units} a session", { units });
}

function ownLimit({ home }: Brake, kind: LimitKind): Limit | undefined {
  return home.config.limits.find((limit) => limitName(limit) === limitName(kind));
}

/** The limits of this window's projects, and of those in which an agent is at work. */
function projectLimits({ home, projects, status }: Brake): (Limit & { project: string })[] {
  const limits = [...projects.flatMap((folder) => inProject(home, folder).config.limits), ...status.gauges];
  const distinct = new Map(limits.map((limit) => [grantKey(limit), limit]));
  return [...distinct.values()].flatMap(({ project, ...limit }) =>
    project === undefined ? [] : { ...limit, project },
  );
}

function openSettingsOf(project: string): Thenable<unknown> {
  return vscode.window.showTextDocument(vscode.Uri.file(settingsFileOf(project)));
}

/** Says all that now decides where an agent is stopped: the user's limits, a grant on top, and those of projects. */
function tellBudget(brake: Brake): void {
  const summary = budgetSummary(brake.home);
  const raised = brake.status.gauges.filter(({ project, value, ceiling }) => project === undefined && ceiling > value);
  const others = projectLimits(brake);
  const texts = [
    summary ? t("The budget is now {budget}.", { budget: summary }) : t("You have no budget of your own now."),
    ...raised.map((gauge) => gaugeLine(gauge, gauge.session?.label)),
    ...others.map((limit) =>
      t("The limit of {limit} in {file} still holds there.", {
        limit: limitText(limit),
        file: settingsFileOf(limit.project),
      }),
    ),
  ];
  const [first] = others;
  notify(
    "info",
    sentences(...texts),
    first && choice(t("Open the Project's File"), () => openSettingsOf(first.project)),
  );
}

/** Some agents tell us of their plan only after a further step of connecting. */
async function turnOnPlanFeeds(brake: Brake): Promise<void> {
  for (const agent of lackingPlanFeed(brake.home)) {
    const { notes } = await brake.run("connect", agent, brake.dist, { plan: true });
    const text = t("{agent} now tells us how much of its plan is used.", { agent: agentName(agent) });
    notify(
      "info",
      text,
      choice(t("Details"), () => brake.report(notes.join("\n"))),
    );
  }
}

function planAdvice({ status }: Brake, window: PlanWindow): string {
  const uses = (status.plans ?? []).filter((plan) => plan.window === window);
  const used = uses
    .map(({ agent, used }) => t("{agent} is at {share}", { agent: agentName(agent), share: percentText(used) }))
    .join(", ");
  return used || t("for a subscription");
}

function promptFor({ home }: Brake, { scope }: LimitKind, isSet: boolean): string {
  if (isSet) return t("Agents are stopped at this limit. To remove it, leave the box empty.");
  if (scope !== "plan") return t("Agents are stopped at this limit, until you let them go on.");
  const changes = lackingPlanFeed(home).map((agent) =>
    t("We will read the figures of {agent} through its status line, which will look the same.", {
      agent: agentName(agent),
    }),
  );
  return sentences(t("At this share, agents wait until the window resets."), ...changes);
}

async function askForLimit(brake: Brake, kind: LimitKind, proposal: Proposal | undefined): Promise<void> {
  const current = ownLimit(brake, kind)?.value;
  const removes = (text: string): boolean => current !== undefined && !text.trim();
  const typed = await vscode.window.showInputBox({
    title: t("Set Budget: {kind}", { kind: kindText(kind) }),
    prompt: promptFor(brake, kind, current !== undefined),
    value: (current ?? (isWindow(kind.unit) ? USUAL_SHARES[kind.unit] : proposal?.limit))?.toLocaleString("en", {
      maximumFractionDigits: 4,
    }),
    ignoreFocusOut: true,
    validateInput: (text) => (removes(text) ? undefined : limitProblem(kind, numberIn(text))),
  });
  if (typed === undefined) return;
  saveLimit(brake.home, kind, removes(typed) ? undefined : numberIn(typed));
  await brake.update();
  if (kind.scope === "plan" && !removes(typed)) await turnOnPlanFeeds(brake);
  tellBudget(brake);
}

function rowsOf(brake: Brake, proposed: Proposal[], isOnPlan: boolean): Choice[] {
  const ownRow = (kind: LimitKind): Choice => {
    const current = ownLimit(brake, kind);
    const proposal = proposed.find((one) => limitName(one) === limitName(kind));
    const fromHistory = proposal && `${limitAmountText(kind.unit, proposal.limit)} ${evidenceText(proposal)}`;
    const advice = isWindow(kind.unit) ? planAdvice(brake, kind.unit) : fromHistory;
    const description = current ? t("now {limit}", { limit: limitText(current) }) : advice;
    return { label: kindText(kind), description, run: () => askForLimit(brake, kind, proposal) };
  };
  const projectRow = (limit: Limit & { project: string }): Choice => ({
    label: t("{limit} in {project}", { limit: limitText(limit), project: basename(limit.project) }),
    description: settingsFileOf(limit.project),
    run: () => openSettingsOf(limit.project),
  });
  const kinds: LimitKind[] = [
    ...WINDOWS.map((unit) => ({ scope: "plan" as const, unit })),
    ...SCOPE_ORDER.flatMap((scope) => UNIT_ORDER.map((unit) => ({ scope, unit }))),
  ];
  const leads = (kind: LimitKind): boolean =>
    (isOnPlan && kind.scope === "plan") || ADVISED.includes(limitName(kind)) || ownLimit(brake, kind) !== undefined;
  const others = kinds.filter((kind) => !leads(kind));
  return [
    ...kinds.filter(leads).map(ownRow),
    ...section(t("set by projects"), projectLimits(brake).map(projectRow)),
    ...section(t("other limits"), others.map(ownRow)),
  ];
}

/** Sets, changes or removes one limit, with a proposal from the user's own history. */
export async function setBudget(brake: Brake): Promise<void> {
  const known = Promise.all([brake.longWork.run("proposeLimits"), brake.longWork.run("isOnPlan")]);
  const rows = known.then(([proposed, isOnPlan]) => rowsOf(brake, proposed, isOnPlan));
  const options = {
    title: t("Set Budget"),
    placeHolder: t("Choose a limit to set, change or remove"),
    ignoreFocusOut: true,
  };
  await choose(rows, options);
}
