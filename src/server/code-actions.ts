import { CodeActionKind, type CodeAction, type Range } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Checked } from "../features/lint/linter";
import { ALLOW, FORBID } from "../features/lint/protocol";
import type { Finding, Fix } from "../learning/finding";
import { exceptionFor } from "../learning/fixes/allow";
import { repairsFor, suppressionsFor } from "../learning/fixes";
import { Page } from "../learning/markdown/page";
import { diagnosticOf, textEditOf } from "./convert";
import { t } from "../text/l10n";

/** A selection of the whole file should not bring up a menu of hundreds. */
const MOST_FINDINGS = 10;
const LONGEST_PHRASE = 300;

function commanding(title: string, command: string, argument: unknown): CodeAction {
  return { title, kind: CodeActionKind.QuickFix, command: { title, command, arguments: [argument] } };
}

function actionsFor(document: TextDocument, page: Page, found: Finding): CodeAction[] {
  const diagnostics = [diagnosticOf(document, found)];
  const editing = ({ title, edits }: Fix): CodeAction => ({
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics,
    edit: { changes: { [document.uri]: edits.map((edit) => textEditOf(document, edit)) } },
  });
  const exception = exceptionFor(page, found);
  return [
    ...repairsFor(page, found).map((fix) => ({ ...editing(fix), isPreferred: fix === found.fix })),
    ...suppressionsFor(page, found).map(editing),
    ...(exception ? [{ ...commanding(t("Allow this in the blacklist"), ALLOW, exception), diagnostics }] : []),
  ];
}

export function codeActions(document: TextDocument, { text, subject, findings }: Checked, range: Range): CodeAction[] {
  const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
  const touched = findings.filter((found) => found.start <= end && found.end >= start).slice(0, MOST_FINDINGS);
  const page = new Page(touched.length > 0 ? text : "", subject);
  const selection = text.slice(start, end).trim();
  const holdsCredential = touched.some(({ rule }) => rule === "safety/credential");
  const isLearned = subject.kind !== "blacklist" && subject.kind !== "instructions";
  const canForbid =
    isLearned && !holdsCredential && selection.length <= LONGEST_PHRASE && /[\p{L}\p{N}]/u.test(selection);
  return [
    ...touched.flatMap((found) => actionsFor(document, page, found)),
    ...(canForbid ? [commanding(t("Add the selection to the blacklist"), FORBID, selection)] : []),
  ];
}
