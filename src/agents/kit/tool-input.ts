import type { ToolKind } from "../../brake/call";
import { fingerprint } from "../../text/fingerprint";
import { asObject, asString } from "../../system/json";

const TARGETS = ["file_path", "notebook_path", "path", "url", "pattern", "query"];
/** What the model says about a call does not change the call. */
const COMMENTARY = new Set(["description", "explanation"]);

/** The folder that a shell tool was told to run in. */
export function folderOf(tool: ToolKind, args: unknown): string | undefined {
  const fields = tool === "shell" ? (asObject(args) ?? {}) : {};
  return asString(fields.workdir ?? fields.dir_path ?? fields.cwd);
}

/** A call's `input`: a shell command as typed, an edit as its file and a digest, anything else with its target first. */
export function inputOf(tool: ToolKind, args: unknown): string {
  const fields = asObject(args) ?? {};
  const command = asString(fields.command);
  if (tool === "shell" && command !== undefined) return command;
  const targetKey = TARGETS.find((key) => typeof fields[key] === "string");
  const target = targetKey === undefined ? "" : String(fields[targetKey]);
  const others = Object.entries(fields)
    .filter(([key]) => key !== targetKey && !COMMENTARY.has(key))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const rest = others.length > 0 ? JSON.stringify(Object.fromEntries(others)) : "";
  return `${target} ${tool === "edit" ? `#${fingerprint(rest).slice(-8)}` : rest}`.trim();
}
