import type { Write } from "../../agents/learning/writes";
import { subjectOfWrite } from "../../agents/learning/files";
import { isSuspicion, type Finding } from "../../learning/finding";
import type { NewTextResult } from "../../learning/lint";
import { verdictOf } from "../../learning/rules/safety/verdict";
import type { Linter } from "../lint/linter";

/** What the rules find after a write that they did not find before it. Undefined when no agent learns from the file. */
export function newFindings(linter: Linter, write: Write): (NewTextResult & { suspicions: Finding[] }) | undefined {
  const { before, after } = write;
  const subject = subjectOfWrite(write, linter.home);
  if (!subject || subject.kind === "blacklist") return undefined;
  const keyIn = (text: string, { rule, start, end }: Finding): string =>
    `${rule} ${text.slice(start, end).replace(/\s+/g, " ")}`;
  const earlier = before ? linter.newText(before, subject, write.file) : undefined;
  const old = new Set(
    [...(earlier?.own ?? []), ...(earlier?.lessons ?? []), ...(earlier?.safety ?? [])].map((found) =>
      keyIn(before ?? "", found),
    ),
  );
  const isNew = (found: Finding): boolean => !old.has(keyIn(after, found));
  const fresh = (findings: Finding[]): Finding[] =>
    findings.filter((found) => found.severity !== "info" && isNew(found));
  const { own, lessons, safety } = linter.newText(after, subject, write.file);
  return {
    own: fresh(own),
    lessons: fresh(lessons),
    safety: fresh(safety),
    verdict: verdictOf(fresh(safety)),
    suspicions: lessons.filter((found) => isSuspicion(found) && isNew(found)),
  };
}
