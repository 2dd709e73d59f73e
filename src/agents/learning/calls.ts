import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { commandsOf } from "../../shell/commands";
import { setOf } from "../../shell/role";
import type { Subject } from "../../learning/subject";
import { decode } from "../../system/decode";
import { expandTilde, type Home } from "../../store/settings/home";
import { asArray, asObject, asString, type JsonObject } from "../../system/json";
import { SIZE_LIMIT } from "../../learning/lint";
import { agentHomes } from "../folders";
import { activeHome } from "../hermes/homes";
import { memoryFile } from "../hermes/memory";
import { folderNamed } from "../hermes/pending-skill";
import { subjectInSkill } from "./files";

// What a tool call that is about to run would write, and which skills it would load, in all four agents' words.

export interface Write {
  file: string;
  /** What the file is, where its path cannot tell since its skill does not exist yet. */
  subject?: Subject | undefined;
  /** The text as it is and as it will be: the whole file where that can be worked out, else the piece. */
  before: string | undefined;
  after: string;
}

export interface PlannedCall {
  name: string;
  args: JsonObject;
  /** For a shell call, its command line. */
  line: string | undefined;
  cwd: string;
}

const PRINTERS = setOf("cat bat head tail sed awk less more nl Get-Content");

/** With LF, as agents quote it whatever its line ends are. */
function current(file: string): string | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= SIZE_LIMIT ? decode(readFileSync(file)).replaceAll("\r\n", "\n") : undefined;
  } catch {
    return undefined;
  }
}

/** In the whole file, a new sentence is read under its heading, or as the code that it is. */
function replacing(file: string, pieces: string[][], source = file): Write {
  const before = current(source);
  const after = pieces.reduce(
    (text, [old, fresh = ""]) => (old && text?.includes(old) ? text.replace(old, () => fresh) : undefined),
    before,
  );
  if (after !== undefined) return { file, before, after };
  return {
    file,
    before: pieces.map(([old]) => old).join("\n\n"),
    after: pieces.map(([, fresh]) => fresh).join("\n\n"),
  };
}

function writing(file: string, args: JsonObject): Write {
  const content = asString(args.content) ?? asString(args.file_content);
  if (content !== undefined) return { file, before: current(file), after: content };
  const edits = Array.isArray(args.edits) ? args.edits.map((edit) => asObject(edit) ?? {}) : [args];
  const textOf = (value: unknown): string => asString(value)?.replaceAll("\r\n", "\n") ?? "";
  return replacing(
    file,
    edits.map((edit) => [edit.old_string, edit.new_string].map(textOf)),
  );
}

/** The text that a hunk finds, and the text that it leaves. */
function sidesOf(hunk: string): string[] {
  const lines = hunk.split("\n");
  return ["-", "+"].map((sign) =>
    lines.flatMap((line) => (line.startsWith(sign) || line.startsWith(" ") ? line.slice(1) : [])).join("\n"),
  );
}

/** The patch format of Codex, which Hermes takes too. */
function patching(patch: string, pathOf: (path: string) => string): Write[] {
  return patch
    .split(/^\*\*\* (?=(?:Add|Update|Delete) File: )/m)
    .slice(1)
    .map((section) => {
      const [heading = "", ...lines] = section.split(/\r?\n/);
      const source = pathOf(heading.replace(/^\w+ File: /, "").trim());
      const movedTo = /^\*\*\* Move to: (.*)/.exec(lines[0] ?? "")?.[1];
      const hunks = lines.join("\n").split(/^@@.*/m).map(sidesOf);
      const changes = hunks.filter(([old, fresh]) => old !== fresh);
      return replacing(movedTo === undefined ? source : pathOf(movedTo.trim()), changes, source);
    });
}

function operationsOf(args: JsonObject): JsonObject[] {
  const listed = asArray(args.operations).map((operation) => ({ ...args, ...asObject(operation) }));
  return listed.length > 0 ? listed : [args];
}

function managingSkill(home: Home, operation: JsonObject): Write {
  const root = join(activeHome(home), "skills");
  const name = basename(asString(operation.name) ?? "");
  const file = join(folderNamed(root, name) ?? join(root, name), asString(operation.file_path) || "SKILL.md");
  return { ...writing(file, operation), subject: subjectInSkill(file, "hermes", name) };
}

function remembering(file: string, text: unknown, host: Subject["host"]): Write {
  return { file, subject: { kind: "memory", host }, before: current(file), after: asString(text) ?? "" };
}

export function writesOf({ name, args, line, cwd }: PlannedCall, home: Home): Write[] {
  const pathOf = (path: string): string => (path.startsWith("~") ? expandTilde(path, home.user) : resolve(cwd, path));
  const patch = [args.patch, args.command, line].map(asString).find((text) => text?.includes("*** Begin Patch"));
  if (patch !== undefined) return patching(patch, pathOf);
  if (name === "skill_manage") return operationsOf(args).map((operation) => managingSkill(home, operation));
  if (name === "memory") {
    const file = memoryFile(activeHome(home), args.target === "user" ? "user" : "memory");
    return operationsOf(args).map((operation) => remembering(file, operation.content ?? operation.new_text, "hermes"));
  }
  if (name === "save_memory") return [remembering(join(agentHomes(home).gemini, "GEMINI.md"), args.fact, "gemini")];
  const path = asString(args.file_path) ?? asString(args.path);
  const edits = ["content", "new_string", "edits"].some((field) => field in args);
  return path !== undefined && edits ? [writing(pathOf(path), args)] : [];
}

/** The names of the skills that a call loads: through the agent's tool for that, or by reading a SKILL.md. */
export function loadedBy({ name, args, line, cwd }: PlannedCall): string[] {
  if (name === "Skill" || name === "skill_view" || name === "activate_skill") {
    const skill = asString(args.skill) ?? asString(args.name) ?? "";
    return [skill, skill.split(/[/:]/).at(-1) ?? ""];
  }
  const reads =
    line === undefined
      ? /^read(?:_file)?$/i.test(name)
        ? [args.file_path ?? args.path]
        : []
      : commandsOf(line).flatMap((command) => (PRINTERS.has(command.program) ? command.args : []));
  const files = reads.flatMap((path) => asString(path) ?? []).map((path) => resolve(cwd, path));
  return files
    .filter((file) => basename(file) === "SKILL.md" && file.includes(`${sep}skills${sep}`))
    .map((file) => basename(dirname(file)));
}
