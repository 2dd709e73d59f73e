import { REFUSED, UNFINISHED, type Call, type CallResult } from "../../brake/call";
import { isOurMessage } from "../../text/tags";
import { asString, valueAt, type JsonObject } from "../../system/json";

// Neither Copilot calls a failed command an error. How a call went has to be read from the text that the model gets.

/** A result's last line, in which the shell's id counts up. Only this much of its end is searched. */
const CLI_ENDING = /\n?<[^<>\n]*(?:exit code (-?\d+)|started in [\w ]*background|is still running)[^<>]*>\s*$/;
const ENDING_LENGTH = 1000;
const CLI_HOOK_TEXT = /\n*Tool "[^"\n]*" succeeded\. Additional guidance from postToolUse hooks:[^]*/;

/** The shell in which the command of this result goes on. */
export function shellStillRunning(text: string): string | undefined {
  const [ending, code] = CLI_ENDING.exec(text.slice(-ENDING_LENGTH)) ?? [];
  return code === undefined ? /shellId: ([^\s>]+)/.exec(ending ?? "")?.[1] : undefined;
}

/** The result in a record of Copilot CLI's transcript, without what hooks have added. */
export function cliResultIn(data: JsonObject): string {
  return (asString(valueAt(data, "result", "content")) ?? "").replace(CLI_HOOK_TEXT, "");
}

/** The result of a command in Copilot CLI, or of a later look at its shell. */
export function cliCommandOutcome(text: string): CallResult {
  const [ending, code] = CLI_ENDING.exec(text.slice(-ENDING_LENGTH)) ?? [];
  if (ending === undefined) return { ok: true, output: text };
  if (code === undefined) return UNFINISHED;
  return { ok: code === "0", exitCode: Number(code), output: text.slice(0, -ending.length) };
}

const CLI_REFUSAL =
  /^(?:Denied by |The user (?:rejected|denied)|Permission (?:denied (?:by a|and could not)|to run this tool))/;

export function cliErrorOutcome(error: string): CallResult {
  return CLI_REFUSAL.test(error) ? REFUSED : { ok: false, output: error };
}

const CHAT_HOOK_TEXT = /\n*<(P(?:re|ost)ToolUse-context)>[^]*?<\/\1>/g;
/** It names a terminal by a random id. */
const CHAT_REWRITE_NOTE = /^Note: The (?:tool simplified|user manually edited) the command to [^]*?instead:\n/;
const CHAT_ENDING = /\s*(?:Command produced no output)?\s*(?:Command exited with code (\d+))?$/;
const CHAT_UNFINISHED =
  /^(?:Note: |Command is )[^]{0,2000}?(?:running in terminal (?:with )?ID|moved to (?:the )?background)/;
const CHAT_REFUSAL = /^(?:Tool execution denied|The user (?:chose to skip|cancelled)|Hook \w+ aborted)/;
const CHAT_ERROR = /^(?:ERROR\b|Error: |String replacement failed|Applying patch failed)/;

/** The result of a call in VS Code's chat. The exit code is the terminal's, as the text seldom has one. */
export function chatOutcome({ tool }: Pick<Call, "tool">, result: string, exitCode?: number): CallResult {
  const text = result.replace(CHAT_HOOK_TEXT, "");
  if (CHAT_REFUSAL.test(text)) return REFUSED;
  // Hooks get an empty text for most results that are not plain, such as a file's content.
  if (tool !== "shell") return { ok: !CHAT_ERROR.test(text), output: text || undefined };
  if (exitCode === undefined && CHAT_UNFINISHED.test(text)) return UNFINISHED;
  const printed = text.replace(CHAT_REWRITE_NOTE, "");
  const [ending = "", told] = CHAT_ENDING.exec(printed.slice(-100)) ?? [];
  const code = exitCode ?? (told === undefined ? undefined : Number(told));
  return { ok: !code, exitCode: code, output: printed.slice(0, printed.length - ending.length) };
}

const MACHINE_PROMPT = /^\s*(?:<system_(?:notification|reminder)>|\[Terminal \S+ notification: )/;

/** Our own reason for sending a turn back comes round as a prompt too. */
export function isTyped(prompt: string): boolean {
  return !MACHINE_PROMPT.test(prompt) && !isOurMessage(prompt);
}
