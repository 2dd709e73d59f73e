import * as vscode from "vscode";
import { notify } from "../editor/messages";

/** What each agent's extension puts into the environment of its terminals. Copilot's have no name to go by. */
const MARKS = { COPILOT_AGENT: "copilot", CLINE_ACTIVE: "cline", ROO_ACTIVE: "roo" };
const BY_NAME = ["copilot", "cline", "roo"];

let complainedOf: string | undefined;

function namePattern(): RegExp | undefined {
  const source = vscode.workspace.getConfiguration("agentBrake").get<string>("terminals.namePattern");
  try {
    return source ? new RegExp(source, "i") : undefined;
  } catch {
    if (complainedOf !== source)
      notify("warning", "The setting agentBrake.terminals.namePattern is no regular expression.");
    complainedOf = source;
    return undefined;
  }
}

/** The agent that owns a terminal, or undefined for one of the user's. */
export function agentOf(terminal: vscode.Terminal): string | undefined {
  const { creationOptions: options } = terminal;
  const env = "env" in options ? options.env : undefined;
  const marked = Object.entries(MARKS).find(([variable]) => env?.[variable])?.[1];
  if (marked) return marked;
  const pattern = namePattern();
  const name = [options.name, terminal.name].find((candidate) => candidate && pattern?.test(candidate));
  return name && (BY_NAME.find((agent) => name.toLowerCase().startsWith(agent)) ?? "terminal");
}
