import type { Call, ToolKind } from "../../brake/call";
import { asObject, type JsonObject } from "../../system/json";
import { folderOf, inputOf } from "./tool-input";

/** The arguments that we read, by the names that most agents give them. */
type Argument =
  "command" | "cwd" | "description" | "file_path" | "content" | "old_string" | "new_string" | "edits" | "patch";

export interface Tool {
  kind: ToolKind;
  /** Its own name for each argument that it calls something else. */
  args?: Partial<Record<Argument, string>>;
  /** It is the agent's way to ask the user, which no stop refuses, or to tell them something. */
  user?: Call["toUser"];
  /** It starts its `command` in a shell, and its result says nothing of how that ends. */
  startsCommand?: true;
  /** It shows a file to the model, and so can load a skill. */
  readsFile?: true;
  /** It loads the skill that this argument names. */
  skillArgument?: string;
  /** Each call is looked at before it runs, whatever its arguments. */
  watched?: true;
}

/** An agent's tools by name. A name that ends in `*` stands for all that begin so. */
export type Tools = Readonly<Record<string, Tool>>;

/** What is known of a call before it runs. */
export type Description = Pick<Call, "tool" | "name" | "input" | "folder" | "toUser">;

export function ofKind(kind: ToolKind, ...names: string[]): Tools {
  return Object.fromEntries(names.map((name) => [name, { kind }]));
}

/** Tools that start a subagent. They are seen before they run, since they may return only when it has finished. */
export function delegating(...names: string[]): Tools {
  return Object.fromEntries(names.map((name) => [name, { kind: "other", watched: true }]));
}

export function toolNamed(tools: Tools | undefined, name: string): Tool {
  const entries = Object.entries(tools ?? {});
  const found =
    entries.find(([known]) => known === name) ??
    entries.find(([known]) => known.endsWith("*") && name.startsWith(known.slice(0, -1)));
  return found?.[1] ?? { kind: "other" };
}

/** A call's arguments under our names. */
export function inOurWords(tool: Tool, args: unknown): JsonObject {
  const ours = new Map(Object.entries(tool.args ?? {}).map(([our, their]) => [their, our]));
  return Object.fromEntries(Object.entries(asObject(args) ?? {}).map(([key, value]) => [ours.get(key) ?? key, value]));
}

export function describe(tools: Tools, name: string, given: unknown): Description {
  const tool = toolNamed(tools, name);
  const args = inOurWords(tool, given);
  const call = { tool: tool.kind, name, input: inputOf(tool.kind, args), folder: folderOf(tool.kind, args) };
  return tool.user ? { ...call, toUser: tool.user } : call;
}

/** The call put a question to the user, and its output is their answer. */
export function isAnswered({ toUser, ok }: Pick<Call, "toUser" | "ok">): boolean {
  return toUser === "asks" && ok;
}
