import type { Hover, Position } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { skillFolderOf } from "../agents/learning/files";
import type { Checked } from "../features/lint/linter";
import { keyHelpAt } from "../learning/blacklist/complete";
import { CATALOGUE } from "../learning/catalogue";
import { rangeOf } from "./convert";
import { ruleSection } from "./manual";
import type { Workspace } from "./workspace";
import { verdictText } from "../learning/rules/safety/verdict";
import { t, language } from "../text/l10n";

function verdictOn({ file }: Checked, workspace: Workspace): string[] {
  const folder = skillFolderOf(file);
  if (!folder) return [];
  const { verdict, files } = workspace.linter.skill(folder, (one) => workspace.opened(one)?.getText());
  const facts = { verdict: verdictText(verdict), count: files.length };
  return [
    files.length === 1
      ? t("Safety verdict on this skill: **{verdict}**, from its one file.", facts)
      : t("Safety verdict on this skill: **{verdict}**, from its {count} files.", facts),
  ];
}

/** The manual is in English, so in another language a rule speaks for itself. */
function aboutRule(id: string): string {
  const rule = CATALOGUE.get(id);
  if (!rule) return t("One of your own rules, from `blacklist.yaml`.");
  return `**${id}**\n\n${language() === "en" ? ruleSection(id) : `${rule.why()}\n\n${rule.instead()}`}`;
}

/** The editor shows a finding's message itself. This adds the manual's words, and nothing from the checked file. */
export function hover(
  document: TextDocument,
  checked: Checked,
  position: Position,
  workspace: Workspace,
): Hover | undefined {
  const offset = document.offsetAt(position);
  const key = checked.subject.kind === "blacklist" ? keyHelpAt(checked.text, offset) : undefined;
  const here = checked.findings.filter(({ start, end }) => start <= offset && offset <= end);
  const rules = [...new Set(here.map(({ rule }) => rule))];
  const line = document.getText({
    start: { line: position.line, character: 0 },
    end: { line: position.line, character: 5 },
  });
  const asksVerdict =
    rules.some((rule) => rule.startsWith("safety/")) || (checked.subject.kind === "skill" && line === "name:");
  const parts = [
    ...(key ? [key.help] : []),
    ...(asksVerdict ? verdictOn(checked, workspace) : []),
    ...rules.map(aboutRule),
  ];
  const span = here[0] ?? key;
  return parts.length > 0
    ? { contents: { kind: "markdown", value: parts.join("\n\n") }, range: span && rangeOf(document, span) }
    : undefined;
}
