import { readFileSync, statSync } from "node:fs";
import { SIZE_LIMIT } from "../../learning/subject";
import { decode } from "../../system/reading/decode";
import { asObject, asString, type JsonObject } from "../../system/json";

// From the arguments of an edit to the file's text before and after it.

export interface Write {
  file: string;
  /** What the file is, where its path cannot tell: a memory, or a part of a skill that does not exist yet. */
  is?: "memory" | { agent: string; skill: string };
  /** The text as it is and as it will be: the whole file where that can be worked out, else the piece. */
  before: string | undefined;
  after: string;
}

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

export function writing(file: string, args: JsonObject): Write {
  const content = asString(args.content);
  if (content !== undefined) return { file, before: current(file), after: content };
  const edits = Array.isArray(args.edits) ? args.edits.map((edit) => asObject(edit) ?? {}) : [args];
  const textOf = (value: unknown): string => asString(value)?.replaceAll("\r\n", "\n") ?? "";
  return replacing(
    file,
    edits.map((edit) => [edit.old_string ?? edit.oldText, edit.new_string ?? edit.newText].map(textOf)),
  );
}

/** A text that goes to the end of a file, or replaces it. Only a whole file begins with frontmatter. */
export function adding(file: string, text: string): Write {
  const before = current(file);
  return { file, before, after: before === undefined || text.startsWith("---\n") ? text : `${before}\n${text}` };
}

/** The text that a hunk finds, and the text that it leaves. */
function sidesOf(hunk: string): string[] {
  const lines = hunk.split("\n");
  return ["-", "+"].map((sign) =>
    lines.flatMap((line) => (line.startsWith(sign) || line.startsWith(" ") ? line.slice(1) : [])).join("\n"),
  );
}

/** The patch format that Codex brought in. */
export function patching(patch: string, pathOf: (path: string) => string): Write[] {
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

export function remembering(file: string, text: unknown): Write {
  return { file, is: "memory", before: current(file), after: asString(text) ?? "" };
}
