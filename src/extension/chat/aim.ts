import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";

// VS Code's chat commands act on the chat that last had the focus, and only one command takes a chat by its URI: the
// one that opens it as an editor. So a chat is opened there for the moment, and then moved back to the side bar.

const { executeCommand } = vscode.commands;
const OPEN_AS_EDITOR = "workbench.action.chat.openSessionInEditorGroup";
const TAB_POLLS = 40;

function tabCount(): number {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).length;
}

/** The class is there at run time, though it is not yet part of the declared API. */
function isChatActive(): boolean {
  const chatInput: unknown = Reflect.get(vscode, "TabInputChat");
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  return typeof chatInput === "function" && activeTab?.input instanceof chatInput;
}

/** Runs a command in that chat. Returns false, without running it, if the chat could not be brought to the front. */
async function runInChat(chat: string, command: string, ...args: unknown[]): Promise<boolean> {
  if (!(await vscode.commands.getCommands(true)).includes(OPEN_AS_EDITOR)) return false;
  const tabsBefore = tabCount();
  await executeCommand(OPEN_AS_EDITOR, { resource: vscode.Uri.parse(chat) });
  for (let polls = 0; !isChatActive(); polls++) {
    if (polls === TAB_POLLS) return false;
    await sleep(50);
  }
  await executeCommand(command, ...args);
  if (tabCount() > tabsBefore && isChatActive()) await executeCommand("workbench.action.chat.openInSidebar");
  return true;
}

export function cancelChat(chat: string): Promise<boolean> {
  return runInChat(chat, "workbench.action.chat.cancel");
}

/** Sends the text as the user's next message, and keeps what they may have typed there. */
export function sendToChat(chat: string, query: string): Promise<boolean> {
  return runInChat(chat, "workbench.action.chat.open", { query, preserveInput: true });
}
