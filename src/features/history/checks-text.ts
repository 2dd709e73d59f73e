import { CHECK_MEANINGS, type CheckName } from "../../brake/check-meanings";
import type { Applied } from "../../brake/checks";
import { t } from "../../text/l10n";
import { labelled } from "../../text/punctuation";

// A check's name is the same in every language, so that it can be looked up in the manual.

const QUESTIONS: Record<keyof Applied, (check: string) => string> = {
  outcome: (check) => t("outcome: {check}", { check }),
  error: (check) => t("error: {check}", { check }),
  signIn: (check) => t("sign in: {check}", { check }),
  notCounted: (check) => t("not counted: {check}", { check }),
  sameProblem: (check) => t("same problem: {check}", { check }),
  newProblem: (check) => t("new problem: {check}", { check }),
  progress: (check) => t("progress: {check}", { check }),
  ends: (check) => t("ends: {check}", { check }),
  moreRoom: (check) => t("more room: {check}", { check }),
  nothingNew: (check) => t("nothing new: {check}", { check }),
  turn: (check) => t("turn: {check}", { check }),
  subagents: (check) => t("subagents: {check}", { check }),
};

/** A log of another version may hold checks that this one does not know. They are left out. */
function knownChecks(checks: Applied = {}): [keyof Applied, CheckName][] {
  return Object.entries<string | undefined>(checks).filter((entry): entry is [keyof Applied, CheckName] => {
    const [question, name = ""] = entry;
    return question in QUESTIONS && name in CHECK_MEANINGS;
  });
}

/** As in "same problem: same-call-same-error; progress: fewer-failed". */
export function checksText(checks: Applied | undefined): string {
  return knownChecks(checks)
    .map(([question, name]) => QUESTIONS[question](name))
    .join(t("; "));
}

/** Says once what each of these checks means. */
export function meaningLines(all: (Applied | undefined)[]): string[] {
  const names = new Set(all.flatMap(knownChecks).map(([, name]) => name));
  const lines = [...names].map((name) => `  ${labelled(name, CHECK_MEANINGS[name]())}`);
  return lines.length > 0 ? ["", t("What the checks mean:"), ...lines] : [];
}
