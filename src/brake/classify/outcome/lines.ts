import type { Call } from "../../call";
import { withoutEscapes } from "../../../text/excerpt";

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

/** What a terminal puts before a command that it shows again. */
const PROMPT = /^(?:\(\S+\) )?[\w.-]+@[\w.-]+:\S*[#$](?: |$)/;
/** What we, or an agent's own guard, added to the output. */
const ADVICE = /^\[(?:Agent Brake|Tool loop)/;

/** Where an agent has cut the middle out of a long output, with the two lines that the cut tore. */
const CUT = /^.*\n(?:\[\.\.\.\]|[[.<].{0,60}(?:truncated|omitted|elided).{0,60}[\].])\n.*$/gm;

function shortened(line: string): string {
  return line.length > MAX_LINE ? `${line.slice(0, MAX_LINE / 2)} ${line.slice(-MAX_LINE / 2)}` : line;
}

/** The lines that a program printed: trimmed, short, and without colours, advice, prompts or what was typed. */
export function linesOf({ input, output = "" }: Pick<Call, "input" | "output">): string[] {
  const typed = new Set(
    endsOf(input)
      .split("\n")
      .map((line) => line.trim()),
  );
  return withoutEscapes(endsOf(output))
    .replace(CUT, "")
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !typed.has(line.replace(/^> */, "")) && !PROMPT.test(line) && !ADVICE.test(line))
    .map(shortened);
}
