import { resolve } from "node:path";
import type { Report } from "../features/lint/report";
import { fixLessons, mayFixInBulk, undoFix } from "../features/skills/fix-lessons";
import { fixedLine } from "../features/skills/wording";
import type { Home } from "../store/settings/home";
import { printable } from "../text/excerpt";
import { print, warn } from "./output";
import { t } from "../text/l10n";

// `brake lint --fix` and `--undo`. What a fix did goes to standard error, since the findings may be printed as JSON.

export function fixFindings(home: Home, { findings }: Report, named: string[]): void {
  const lessons = findings.filter(({ rule, severity }) => rule.startsWith("lesson/") && severity !== "info");
  const files = [...new Set(lessons.map(({ file }) => resolve(file)))];
  const mayFix = mayFixInBulk(home, [process.cwd()], named);
  for (const file of files.filter((one) => !mayFix(one)))
    warn(
      printable(t("{file} is in a skill that no agent is known to have created. To fix it, name that file.", { file })),
    );
  const fixed = fixLessons(
    home,
    files.filter(mayFix).map((file) => ({ file })),
  );
  for (const one of fixed) warn(printable(fixedLine(one)));
  if (fixed.length > 0) warn(t("To put that back, run: brake lint --undo"));
}

export function undoLastFix(home: Home): void {
  for (const file of undoFix(home)) print(printable(t("Put back {file}.", { file })));
}
