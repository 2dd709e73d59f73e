import type { CheckName } from "../check-meanings";
import type { Content } from "../classify/content";
import { MARK_LENGTH, splitMarks, unknownMarks, withMarks } from "../classify/marks";
import type { Step } from "../classify/step";
import type { Seen } from "./recent";
import { addTo, type Tallies } from "./tallies";

/** What an agent has been shown. */
export interface Learned {
  /** The marks of sources and lines, in the order in which they were first seen. */
  marks: string;
  /** The sources of the calls that the tally has counted. */
  sources: string;
  /** The last line of the latest read. */
  lastLine?: string | undefined;
}

const MAX_MARKS = 768;
/** An agent that goes back over more sources than this is reviewing its work, or has lost its context. */
const MAX_SOURCES = 3;
/** Tools in which an agent writes down its plans. They show it nothing. */
const NOTES_TO_SELF = /todo|think|update_plan/i;

/** Whether a read goes on where the last one ended, as in a second pass through a file. */
function pagesOn({ marks, lastLine }: Learned, { kind, lines }: Content): boolean {
  const [first, ...later] = splitMarks(lines);
  if (kind !== "reread" || lastLine === undefined || first === undefined) return false;
  const distance = (mark: string): number => (marks.indexOf(mark) - marks.indexOf(lastLine)) / MARK_LENGTH;
  return Math.abs(distance(first)) <= 2 && distance(later.at(-1) ?? first) > 2;
}

/** Counts the calls in a row that show only what the agent has seen, although their input is new. */
export function noteContent(
  history: { recent: Seen[]; tallies?: Tallies | undefined; learned?: Learned | undefined },
  step: Step,
  repeat: Seen | undefined,
): { tallies?: Tallies; check?: CheckName } {
  const tallies = (history.tallies ??= {});
  const { content } = step;
  if (!content) {
    if (!repeat && !NOTES_TO_SELF.test(step.tool)) tallies["nothing-new"] = undefined;
    return {};
  }
  const before = history.learned ?? { marks: "", sources: "" };
  const { source, lines, otherLines = "" } = content;
  const learned = (history.learned = {
    marks: withMarks(before.marks, source + lines + otherLines, MAX_MARKS),
    sources: withMarks(tallies["nothing-new"] ? before.sources : "", source, MAX_SOURCES + 1),
    lastLine: splitMarks(lines).at(-1),
  });
  // If the very same call gives another result, its source has changed, even if the sample does not show it.
  const call = step.callHash.slice(0, 8);
  const hasChanged = !repeat && history.recent.slice(0, -1).some((seen) => seen.callAndOutputHash.startsWith(call));
  const isNew = hasChanged || unknownMarks(before.marks, source + lines).length > 0;
  if (isNew || splitMarks(learned.sources).length > MAX_SOURCES) {
    tallies["nothing-new"] = undefined;
    return {};
  }
  if (lines === "" && unknownMarks(before.marks, otherLines).length > 0) return {};
  // An exact repeat is for the `cycle` rule, which knows when to give it room.
  if (repeat && (!tallies["nothing-new"] || step.pace || repeat.slow || step.passes)) return {};
  if (pagesOn(before, content)) return { check: "second-pass" };
  return { tallies: addTo(tallies, "nothing-new", step), check: content.kind };
}
