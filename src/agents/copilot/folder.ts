import { basename, join } from "node:path";
import type { Home } from "../../store/settings/home";
import { moved, subfolders } from "../kit/folders";

/** VS Code reads this one, whatever `COPILOT_HOME` says. */
function usualFolder({ user }: Home): string {
  return join(user, ".copilot");
}

/** Copilot CLI's. */
export function copilotFolder(home: Home): string {
  return moved(home, "COPILOT_HOME", usualFolder(home));
}

export function bothFolders(home: Home): string[] {
  return [...new Set([copilotFolder(home), usualFolder(home)])];
}

/** Copilot CLI's record of a session, with its subagents. */
export function eventsFile(home: Home, session: string): string {
  return join(copilotFolder(home), "session-state", session, "events.jsonl");
}

/** Where a VS Code on this machine would keep its user's settings and chats. They need not exist. */
export function editorFolders({ user, env }: Home): string[] {
  const usual = process.platform === "darwin" ? join(user, "Library", "Application Support") : join(user, ".config");
  const applications = (process.platform === "win32" ? env.APPDATA : env.XDG_CONFIG_HOME) || usual;
  return [
    ...["Code", "Code - Insiders"].map((name) => join(applications, name, "User")),
    ...[".vscode-server", ".vscode-server-insiders"].map((name) => join(user, name, "data", "User")),
    join(env.XDG_DATA_HOME || join(user, ".local", "share"), "code-server", "User"),
  ];
}

/** What the chat's `memory` tool calls `/memories/`. */
export function memoryFolder(editorFolder: string): string {
  return join(editorFolder, "globalStorage", "github.copilot-chat", "memory-tool", "memories");
}

/** The user's, and those about each workspace. */
export function memoryFolders(home: Home): string[] {
  const ofWorkspace = (storage: string): string =>
    join(storage, "GitHub.copilot-chat", "memory-tool", "memories", "repo");
  return editorFolders(home).flatMap((editor) => [
    memoryFolder(editor),
    ...subfolders(join(editor, "workspaceStorage")).map(ofWorkspace),
  ]);
}

/** The chat's transcripts are `workspaceStorage/WORKSPACE/GitHub.copilot-chat/transcripts/SESSION.jsonl`. */
export function workspaceOf(transcript: string | undefined): string | undefined {
  return /([^/\\]+)[/\\]GitHub\.copilot-chat[/\\]/i.exec(transcript ?? "")?.[1];
}

/** A transcript has neither results nor tokens. Those are in the chat as VS Code itself saves it. */
export function savedChatOf(transcript: string): string {
  return join(transcript, "..", "..", "..", "chatSessions", basename(transcript));
}
