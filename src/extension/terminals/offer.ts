import * as vscode from "vscode";
import { connectedAgents, setups } from "../../agents";
import { agentName } from "../../agents/names";
import { commandsOf } from "../../shell/commands";
import type { Brake } from "../editor/brake";
import { connectAgent } from "../setup/connect";
import { notify } from "../editor/messages";
import { agentOf } from "./recognise";
import { t } from "../../text/l10n";
import { choice } from "../editor/choices";

/** The agent with hooks that a command line starts. */
export function agentStartedBy(line: string): string | undefined {
  const programs = commandsOf(line).map(({ program }) => program.replace(/\.(?:exe|cmd)$/, ""));
  return [...setups("connector")].find(([, { program }]) => programs.includes(program))?.[0];
}

/** The editor's own chat agent, if the terminal is one of its and this release of VS Code has hooks. */
function chatAgentIn(terminal: vscode.Terminal): string | undefined {
  const agent = agentOf(terminal);
  const hasHooks = vscode.workspace.getConfiguration("chat").inspect("useHooks")?.defaultValue !== undefined;
  return agent && hasHooks && setups("editorChat").has(agent) ? agent : undefined;
}

/** When an agent that we know starts unconnected, offers to connect it: once, whatever the reply. */
export function offerToConnect(brake: Brake): vscode.Disposable {
  const { globalState } = brake.context;
  return vscode.window.onDidStartTerminalShellExecution(({ terminal, execution }) => {
    const agent = agentStartedBy(execution.commandLine.value) ?? chatAgentIn(terminal);
    if (!agent || !brake.home.config.enabled) return;
    if (globalState.get(`offered.${agent}`) === true || connectedAgents(brake.home).includes(agent)) return;
    void globalState.update(`offered.${agent}`, true);
    const text = t("{agent} is running without the brake. Connect it, so that it stops when it loops?", {
      agent: agentName(agent),
    });
    notify(
      "info",
      text,
      choice(t("Connect"), () => connectAgent(brake, agent)),
    );
  });
}
