import type { Call } from "../../call";
import { withoutEscapes } from "../../../text/excerpt";
import { withPlainErrors } from "./powershell";

const HEAD = 4000;
const TAIL = 12_000;
const MAX_LINE = 400;

/** The start and end of a text, where errors stand. So the cost of a step does not grow with its output. */
export function endsOf(text: string): string {
  if (text.length <= HEAD + TAIL) return text;
  // Cut at line ends, so that a duration of another length does not shift the cuts.
  const head = text.slice(0, HEAD);
  const tail = text.slice(-TAIL);
  return `${head.slice(0, head.lastIndexOf("\n") + 1) || `${head}\n`}${tail.slice(tail.indexOf("\n") + 1) || tail}`;
}

/** What we, or an agent's own guard, added to the output. */
const ADVICE = /^\[(?:Agent Brake|Tool loop)/;

function shortened(line: string): string {
  return line.length > MAX_LINE ? `${line.slice(0, MAX_LINE / 2)} ${line.slice(-MAX_LINE / 2)}` : line;
}

/** The lines that a program printed: trimmed, short, and without colours or advice. */
export function linesOf({ output = "" }: Pick<Call, "output">): string[] {
  const lines = withoutEscapes(endsOf(output))
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !ADVICE.test(line));
  return withPlainErrors(lines).map(shortened);
}
