import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { asArray, asString, type JsonObject } from "../../system/json";
import type { EditorChat } from "../editor-chat";
import { inOurWords, toolNamed } from "../kit/tools";
import { writing, type Write } from "../learning/writes";
import { savedChats } from "./chat-history";
import { editorFolders, memoryFolder, workspaceOf } from "./folder";
import { claimCommand } from "./handover";
import { latestResponse } from "./recent";
import { TOOLS } from "./tools";
import { cliTranscripts } from "./transcript";

export { connector } from "./connect";

export const transcripts = [cliTranscripts, savedChats];

export const editorChat: EditorChat = {
  uriOf: ({ session, transcript }, workspace) =>
    workspaceOf(transcript) === workspace
      ? `vscode-chat-session://local/${Buffer.from(session).toString("base64url")}`
      : undefined,
  latestCalling({ transcript }) {
    const response = latestResponse(transcript);
    return response?.callIds.length ? response.id : undefined;
  },
  claimCommand,
};

/** The chat's notes on one conversation end with it, so they teach nothing. */
function chatMemory(args: JsonObject, home: Home): Write[] {
  const path = asString(args.path) ?? "";
  const text = args.content ?? args.insert_text;
  if (path.startsWith("/memories/session/") || (text ?? args.new_string) === undefined) return [];
  const files = editorFolders(home).map((editor) => join(memoryFolder(editor), path.replace(/^\/memories/, "")));
  const file = files.find((candidate) => existsSync(candidate)) ?? path;
  return [{ ...writing(file, { ...args, content: text }), is: "memory" }];
}

function replacement(given: unknown): Write {
  const args = inOurWords(toolNamed(TOOLS, "replace_string_in_file"), given);
  return writing(asString(args.file_path) ?? "", args);
}

export function ownWrites(tool: string, args: JsonObject, home: Home): Write[] | undefined {
  switch (tool) {
    case "memory":
      return chatMemory(args, home);
    case "store_memory":
      // It is kept at GitHub, in no file here.
      return [{ file: "Copilot's memory", is: "memory", before: undefined, after: asString(args.fact) ?? "" }];
    case "multi_replace_string_in_file":
      return asArray(args.replacements).map(replacement);
    default:
      return undefined;
  }
}
