import type { Call } from "../../brake/call";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { describe, delegating, ofKind, type Description, type Tools } from "../kit/tools";

export type Finished = Omit<Call, "at" | "batch">;

export const TOOLS: Tools = {
  Bash: { kind: "shell" },
  apply_patch: { kind: "edit" },
  // Keeping a plan changes nothing that a command could notice.
  ...ofKind("read", "view_image", "update_plan"),
  ...delegating("spawn_agent", "collaborationspawn_agent"),
  "request_user_input*": { kind: "other", user: "asks" },
  "send_message_to_user*": { kind: "other", user: "asks" },
};
const PATCHED_FILE = /\*\*\* (?:Add|Update|Delete) File: (.+?)(?:\\n|$)/m;
const REJECTED_PATCH = /^(?:Script error:\n)?(apply_patch verification failed[^]*)/;

export function describeCall(name: string, args: unknown): Description {
  const patch = name === "apply_patch" ? asString(asObject(args)?.command) : undefined;
  return describe(TOOLS, name, patch ? { path: PATCHED_FILE.exec(patch)?.[1], patch } : args);
}

/** The texts of a result, which is a string or a list of parts. */
export function textsOf(result: unknown): string[] {
  return typeof result === "string"
    ? [result]
    : asArray(result).flatMap((part) => asString(asObject(part)?.text) ?? []);
}

/** Codex runs `[shell, "-lc", line]`. */
export function commandLine(command: unknown): string {
  const words = typeof command === "string" ? [command] : asArray(command).map(String);
  return /^(?:-l?c|-Command|\/c)$/.test(words.at(-2) ?? "") ? (words.at(-1) ?? "") : words.join(" ");
}

/** The call that a completed item of the transcript stands for, if it is one. */
export function callOfItem(item: JsonObject): Finished | undefined {
  const ending = { ok: item.status === "completed", cancelled: item.status === "declined" };
  switch (item.type) {
    case "CommandExecution": {
      const exitCode = asNumber(item.exit_code);
      const outcome = { ...ending, ok: exitCode === 0, exitCode, output: asString(item.aggregated_output) ?? "" };
      return { ...describeCall("Bash", { command: commandLine(item.command), cwd: item.cwd }), ...outcome };
    }
    case "FileChange": {
      const changes = Object.entries(asObject(item.changes) ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
      const output = textsOf(ending.ok ? item.stdout : item.stderr).join("");
      return { ...describeCall("apply_patch", { path: changes[0]?.[0], changes }), ...ending, output };
    }
    case "McpToolCall": {
      const said = [...textsOf(asObject(item.result)?.content), ...textsOf(asObject(item.error)?.message)];
      const name = `mcp__${String(item.server)}__${String(item.tool)}`;
      return { ...describeCall(name, item.arguments), ...ending, output: said.join("\n") || undefined };
    }
    case "ImageView":
      return { ...describeCall("view_image", { path: item.path }), ok: true };
    default:
      return undefined;
  }
}

/** A patch that does not apply leaves neither a hook nor an item, only this result. `request` is the patch, or its script. */
export function rejectedPatch(request: string, result: unknown): Finished | undefined {
  const output = textsOf(result).flatMap((text) => REJECTED_PATCH.exec(text)?.[1] ?? [])[0];
  return output === undefined ? undefined : { ...describeCall("apply_patch", { command: request }), ok: false, output };
}
