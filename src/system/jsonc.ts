import { parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import { t } from "../text/l10n";

export interface Problem {
  line: number;
  message: string;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** Reads an object in JSON with comments, as people keep it: with trailing commas, or nothing in it yet. */
export function parseObject(
  text: string,
  { allowTrailingComma = true } = {},
): { root: Node | undefined; problem?: Problem } {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const kind = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    const token = text.slice(first.offset, first.offset + first.length);
    // A longer word, or one with digits, may be a secret that lacks its quotes.
    const what = kind === "invalid symbol" && /^\D{1,9}$/.test(token) ? `${kind} ${JSON.stringify(token)}` : kind;
    return {
      root: undefined,
      problem: { line: lineAt(text, first.offset), message: t("not valid JSON ({what})", { what }) },
    };
  }
  if (!root || root.type === "object") return { root };
  return {
    root: undefined,
    problem: { line: lineAt(text, root.offset), message: t("expected an object in {braces}", { braces: "{ }" }) },
  };
}
