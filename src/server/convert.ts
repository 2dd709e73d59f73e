import { fileURLToPath } from "node:url";
import { DiagnosticSeverity, type Diagnostic, type Range, type TextEdit } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Edit, Finding } from "../learning/finding";
import type { Span } from "../learning/markdown/lines";
import { ruleLink } from "./manual";

const SEVERITY = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

export function rangeOf(document: TextDocument, { start, end }: Span): Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

export function textEditOf(document: TextDocument, edit: Edit): TextEdit {
  return { range: rangeOf(document, edit), newText: edit.text };
}

export function diagnosticOf(document: TextDocument, found: Finding): Diagnostic {
  const href = ruleLink(found.rule);
  const { rule: code, message, severity } = found;
  return {
    range: rangeOf(document, found),
    severity: SEVERITY[severity],
    source: "brake",
    code,
    message,
    ...(href && { codeDescription: { href } }),
  };
}
