import type { TextDocument } from "vscode-languageserver-textdocument";
import { subjectOfWrite } from "../agents/learning/files";
import { diffSideOf } from "../features/approvals/diff-side";
import type { Checked, Linter } from "../features/lint/linter";

/** Checks the proposed side of a staged write's diff as the file that it would become. */
export function checkStaged(linter: Linter, document: TextDocument): Checked | undefined {
  const { protocol, search } = new URL(document.uri);
  const staged = diffSideOf({ scheme: protocol.slice(0, -1), query: decodeURIComponent(search.slice(1)) });
  if (!staged) return undefined;
  const after = document.getText();
  return linter.text(staged.file, after, subjectOfWrite({ ...staged, before: undefined, after }, linter.home));
}
