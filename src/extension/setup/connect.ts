import * as vscode from "vscode";
import type { ConnectOptions } from "../../agents/connector";
import { CONNECTABLE, connectedAgents, findAgent } from "../../agents";
import { agentName } from "../../agents/names";
import { hasConnection } from "../../store/installation/connections";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { offerLauncher } from "./launcher";
import { listed } from "../../text/counted";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";
import { choice, runCommand } from "../editor/choices";

async function pickAgent(title: string, agents: string[], connected: string[]): Promise<string | undefined> {
  const items = agents.map((id) => ({
    id,
    label: agentName(id),
    description: connected.includes(id) ? t("connected") : "",
  }));
  return (await vscode.window.showQuickPick(items, { title, placeHolder: t("Its configuration is backed up first") }))
    ?.id;
}

export async function connectAgent(brake: Brake, agent: string, options?: ConnectOptions): Promise<void> {
  const { notes, notices, warnings, keptScripts, suggestsApproval, suggestsMemory, suggestsBudget } = await brake.run(
    "connect",
    agent,
    brake.dist,
    options,
  );
  notices.push(...(await brake.run("versionNotices", agent)));
  await offerLauncher(brake);
  const kept = keptScripts.length > 0;
  const text = sentences(
    findAgent(agent)?.needsNoRestart
      ? t("{agent} is connected.", { agent: agentName(agent) })
      : t("{agent} is connected, from its next start.", { agent: agentName(agent) }),
    ...warnings,
    ...notices,
    kept && t("Your own {scripts} stayed in place.", { scripts: listed(keptScripts) }),
    suggestsApproval && t("For the first week or two, consider approving what it learns."),
  );
  notify(
    warnings.length > 0 ? "warning" : "info",
    text,
    kept && choice(t("Replace, with a Backup"), () => connectAgent(brake, agent, { replaceScripts: true })),
    suggestsApproval && !kept && choice(t("Approval…"), () => runCommand("approvalSettings")),
    suggestsMemory && choice(t("Add a Memory Line"), () => connectAgent(brake, agent, { memory: true })),
    choice(t("Details"), () => brake.report([...notes, ...notices, ...warnings].join("\n"))),
  );
  if (suggestsBudget)
    notify(
      "info",
      t("No budget is set, and only a budget stops a runaway agent of any shape. Set one now?"),
      choice(t("Set Budget…"), () => runCommand("setBudget")),
      { label: t("Not Now") },
    );
}

export async function pickAndConnect(brake: Brake): Promise<void> {
  const agent = await pickAgent(t("Connect Agent"), CONNECTABLE, connectedAgents(brake.home));
  if (agent) await connectAgent(brake, agent);
}

export async function pickAndDisconnect(brake: Brake): Promise<void> {
  const installed = connectedAgents(brake.home);
  // An agent whose hooks have vanished shows as a fault until it is connected again, or disconnected.
  const connected = CONNECTABLE.filter((id) => installed.includes(id) || hasConnection(brake.home, id));
  if (connected.length === 0) notify("info", t("No agent is connected."));
  const agent = connected.length > 0 ? await pickAgent(t("Disconnect Agent"), connected, []) : undefined;
  if (!agent) return;
  const { notes } = await brake.run("disconnect", agent);
  notify("info", sentences(t("{agent} is disconnected.", { agent: agentName(agent) }), ...notes));
}
