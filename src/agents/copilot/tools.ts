import { describe, delegating, ofKind, type Description, type Tool, type Tools } from "../kit/tools";

const CLI_EDIT: Tool = { kind: "edit", args: { content: "file_text", old_string: "old_str", new_string: "new_str" } };
const CHAT_EDIT: Tool = {
  kind: "edit",
  args: { file_path: "filePath", old_string: "oldString", new_string: "newString" },
};

/** Its hooks are given Claude Code's names for most tools, and its transcript has its own. */
const CLI: Tools = {
  ...ofKind("shell", "Bash", "PowerShell", "bash", "powershell"),
  Edit: CLI_EDIT,
  Write: CLI_EDIT,
  edit: CLI_EDIT,
  create: CLI_EDIT,
  Read: { kind: "read", readsFile: true },
  view: { kind: "read", readsFile: true },
  ...ofKind("search", "Grep", "Glob", "WebSearch", "grep", "rg", "glob", "web_search"),
  ...ofKind("read", "WebFetch", "web_fetch", "fetch_*", "read_*", "list_*"),
  // Its list of tasks, which is in SQL, changes nothing that a command could notice.
  ...ofKind("read", "TodoWrite", "update_todo", "report_intent", "sql", "session_store_sql"),
  Skill: { kind: "read", skillArgument: "skill" },
  skill: { kind: "read", skillArgument: "skill" },
  store_memory: { kind: "other", watched: true },
  ...delegating("Agent", "task"),
  AskUserQuestion: { kind: "other", user: "asks" },
  ask_user: { kind: "other", user: "asks" },
};

const CHAT: Tools = {
  run_in_terminal: { kind: "shell" },
  create_file: CHAT_EDIT,
  replace_string_in_file: CHAT_EDIT,
  multi_replace_string_in_file: CHAT_EDIT,
  insert_edit_into_file: { kind: "edit", args: { file_path: "filePath", new_string: "code" } },
  edit_notebook_file: CHAT_EDIT,
  apply_patch: { kind: "edit", args: { patch: "input" } },
  read_file: { kind: "read", readsFile: true, args: { file_path: "filePath" } },
  ...ofKind("search", "file_search", "grep_search", "semantic_search", "vscode_listCodeUsages"),
  ...ofKind("read", "get_*", "view_image", "terminal_*", "manage_todo_list"),
  memory: { kind: "other", watched: true, args: CLI_EDIT.args },
  ...delegating("runSubagent"),
  vscode_askQuestions: { kind: "other", user: "asks" },
};

export const TOOLS: Tools = { ...CLI, ...CHAT };

/** Copilot CLI gives a patch as a plain string, where every other tool has an object. */
export function argumentsOf(given: unknown): unknown {
  return typeof given === "string" ? { input: given } : given;
}

export function describeCall(name: unknown, args: unknown): Description {
  return describe(TOOLS, typeof name === "string" ? name : "", argumentsOf(args));
}

/** Copilot CLI's tool for the further output of a command that is still running. */
export function readsShell(name: unknown): boolean {
  return name === "read_bash" || name === "read_powershell";
}
