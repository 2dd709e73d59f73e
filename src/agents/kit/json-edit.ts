import { applyEdits, getNodeValue, modify, visit, type JSONPath } from "jsonc-parser";
import { asObject, type JsonObject } from "../../system/json";
import { parseObject } from "../../system/jsonc";
import { UserError } from "../../system/user-error";
import { t } from "../../text/l10n";

/** The object in a user's JSON file. Throws with the line at which it cannot be read, as its agent cannot either. */
export function readJsonObject(
  file: string,
  text: string | undefined,
  options = { allowTrailingComma: false },
): JsonObject {
  const { root, problem } = parseObject(text ?? "", options);
  if (problem)
    throw new UserError(
      t("{file}:{line}: {message}; it was left as it is", { file, line: problem.line, message: problem.message }),
    );
  return (root && asObject(getNodeValue(root))) ?? {};
}

/** Sets one value, or removes it, and keeps the comments, line ends and indentation around it. */
export function setJson(text: string | undefined, path: JSONPath, value: unknown): string {
  const written = text ?? "";
  const eol = written.includes("\r\n") ? "\r\n" : "\n";
  const body = parseObject(written).root ? written : `${written.trim() ? written.trimEnd() + eol : ""}{}${eol}`;
  const indent = /^[ \t]+(?=")/m.exec(body)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length, eol };
  return applyEdits(body, modify(body, path, value, { formattingOptions }));
}

/** The line of the first comment. */
export function firstComment(text: string): number | undefined {
  const lines: number[] = [];
  visit(text, { onComment: (_offset, _length, line) => lines.push(line + 1) });
  return lines[0];
}

/** Without the key, if it holds an empty object. */
export function withoutEmpty(file: string, text: string, key: string): string {
  const emptied = Object.keys(asObject(readJsonObject(file, text)[key]) ?? { absent: true }).length === 0;
  return emptied ? setJson(text, [key], undefined) : text;
}
