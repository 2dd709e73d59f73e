import { basename, dirname, resolve, sep } from "node:path";
import { commandsOf } from "../../shell/commands";
import { setOf } from "../../shell/programs";
import { expandTilde, type Home } from "../../store/settings/home";
import { asString, type JsonObject } from "../../system/json";
import { findAgent } from "..";
import { savedByShell } from "../kit/shell-writes";
import { inOurWords, toolNamed } from "../kit/tools";
import { adding, patching, writing, type Write } from "./writes";

// What a tool call that is about to run would write, and which skills it would load.

export interface PlannedCall {
  agent: string;
  name: string;
  /** As the agent gave them. */
  args: JsonObject;
  /** For a shell call, its command line. */
  line: string | undefined;
  cwd: string;
}

const PRINTERS = setOf("cat bat head tail sed awk less more nl Get-Content");

export function writesOf({ agent: id, name, args: given, line, cwd }: PlannedCall, home: Home): Write[] {
  const agent = findAgent(id);
  const args = inOurWords(toolNamed(agent?.tools, name), given);
  const pathOf = (path: string): string => (path.startsWith("~") ? expandTilde(path, home.user) : resolve(cwd, path));
  const patch = [args.patch, args.command, line].map(asString).find((text) => text?.includes("*** Begin Patch"));
  if (patch !== undefined) return patching(patch, pathOf);
  const own = agent?.setup?.().ownWrites?.(name, args, home);
  if (own) return own;
  const path = asString(args.file_path) ?? asString(args.path);
  const edits = ["content", "new_string", "edits"].some((field) => field in args);
  if (path !== undefined && edits) return [writing(pathOf(path), args)];
  return savedByShell(line ?? "", cwd, home).map(({ file, text }) => adding(file, text));
}

/** The names of the skills that a call loads: through the agent's tool for that, or by reading a SKILL.md. */
export function loadedBy({ agent, name, args: given, line, cwd }: PlannedCall): string[] {
  const tool = toolNamed(findAgent(agent)?.tools, name);
  const args = inOurWords(tool, given);
  if (tool.skillArgument) {
    const skill = asString(args[tool.skillArgument]) ?? "";
    return [skill, skill.split(/[/:]/).at(-1) ?? ""];
  }
  const printed = commandsOf(line ?? "").flatMap((command) => (PRINTERS.has(command.program) ? command.args : []));
  const reads = tool.readsFile ? [asString(args.file_path ?? args.path) ?? ""] : printed;
  return reads
    .map((path) => resolve(cwd, path))
    .filter((file) => basename(file) === "SKILL.md" && file.includes(`${sep}skills${sep}`))
    .map((file) => basename(dirname(file)));
}
