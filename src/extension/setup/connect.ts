import * as vscode from "vscode";
import type { ConnectOptions } from "../../agents/connector";
import { CONNECTABLE, connectedAgents } from "../../agents";
import { agentName } from "../../agents/names";
import { hasConnection } from "../../store/installation/connections";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { offerLauncher } from "./launcher";

const SUGGESTION = "For the first week or two, consider approving what it learns.";

async function pickAgent(title: string, agents: string[], connected: string[]): Promise<string | undefined> {
  const items = agents.map((id) => ({
    id,
    label: agentName(id),
    description: connected.includes(id) ? "connected" : "",
  }));
  return (await vscode.window.showQuickPick(items, { title, placeHolder: "Its configuration is backed up first" }))?.id;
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
  const details = { Details: () => brake.report([...notes, ...notices, ...warnings].join("\n")) };
  const kept = keptScripts.length > 0 && `Your own ${keptScripts.join(" and ")} stayed in place.`;
  const text = [
    `${agentName(agent)} is connected, from its next start.`,
    ...warnings,
    ...notices,
    kept,
    suggestsApproval && SUGGESTION,
  ]
    .filter(Boolean)
    .join(" ");
  notify(warnings.length > 0 ? "warning" : "info", text, {
    ...(kept && { "Replace, with a Backup": () => connectAgent(brake, agent, { replaceScripts: true }) }),
    ...(suggestsApproval &&
      !kept && { "Approval…": () => vscode.commands.executeCommand("agentBrake.approvalSettings") }),
    ...(suggestsMemory && { "Add a Memory Line": () => connectAgent(brake, agent, { memory: true }) }),
    ...details,
  });
  if (suggestsBudget)
    notify("info", "No budget is set, and only a budget stops a runaway agent of any shape. Set one now?", {
      "Set Budget…": () => vscode.commands.executeCommand("agentBrake.setBudget"),
      "Not Now": () => undefined,
    });
}

export async function pickAndConnect(brake: Brake): Promise<void> {
  const agent = await pickAgent("Connect Agent", CONNECTABLE, connectedAgents(brake.home));
  if (agent) await connectAgent(brake, agent);
}

export async function pickAndDisconnect(brake: Brake): Promise<void> {
  const installed = connectedAgents(brake.home);
  // An agent whose hooks have vanished shows as a fault until it is connected again, or disconnected.
  const connected = CONNECTABLE.filter((id) => installed.includes(id) || hasConnection(brake.home, id));
  if (connected.length === 0) notify("info", "No agent is connected.");
  const agent = connected.length > 0 ? await pickAgent("Disconnect Agent", connected, []) : undefined;
  if (!agent) return;
  const { notes } = await brake.run("disconnect", agent);
  notify("info", [`${agentName(agent)} is disconnected.`, ...notes].join(" "));
}
