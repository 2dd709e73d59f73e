import type { Hover, Position } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { skillFolderOf } from "../agents/learning/files";
import type { Checked } from "../features/lint/linter";
import { keyHelpAt } from "../learning/blacklist/complete";
import { CATALOGUE } from "../learning/catalogue";
import { rangeOf } from "./convert";
import { ruleSection } from "./manual";
import type { Workspace } from "./workspace";

function verdictOn({ file }: Checked, workspace: Workspace): string[] {
  const folder = skillFolderOf(file);
  if (!folder) return [];
  const { verdict, files } = workspace.linter.skill(folder, (one) => workspace.opened(one)?.getText());
  return [
    `Safety verdict on this skill: **${verdict}**, from ${files.length === 1 ? "its one file" : `its ${files.length} files`}.`,
  ];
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
    ...rules.map((rule) =>
      CATALOGUE.has(rule) ? `**${rule}**\n\n${ruleSection(rule)}` : "One of your own rules, from `blacklist.yaml`.",
    ),
  ];
  const span = here[0] ?? key;
  return parts.length > 0
    ? { contents: { kind: "markdown", value: parts.join("\n\n") }, range: span && rangeOf(document, span) }
    : undefined;
}
