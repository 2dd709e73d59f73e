import * as vscode from "vscode";
import { AGENTS, UNKNOWN_IN_TERMINAL } from "../../agents";
import { notify } from "../editor/messages";
import { t } from "../../text/l10n";

const IN_TERMINALS = AGENTS.filter((agent) => "ownsTerminal" in agent);

let complainedOf: string | undefined;

function namePattern(): RegExp | undefined {
  const source = vscode.workspace.getConfiguration("agentBrake").get<string>("terminals.namePattern");
  try {
    return source ? new RegExp(source, "i") : undefined;
  } catch {
    if (complainedOf !== source)
      notify("warning", t("The setting agentBrake.terminals.namePattern is not a valid regular expression."));
    complainedOf = source;
    return undefined;
  }
}

/** The agent that owns a terminal, or undefined for one of the user's. */
export function agentOf(terminal: vscode.Terminal): string | undefined {
  const { creationOptions: options } = terminal;
  const env = "env" in options ? options.env : undefined;
  const marked = IN_TERMINALS.find((agent) => agent.ownsTerminal?.(env ?? {}))?.id;
  if (marked) return marked;
  const pattern = namePattern();
  const name = [options.name, terminal.name].find((candidate) => candidate && pattern?.test(candidate));
  return name && (IN_TERMINALS.find(({ id }) => name.toLowerCase().startsWith(id)) ?? UNKNOWN_IN_TERMINAL).id;
}
