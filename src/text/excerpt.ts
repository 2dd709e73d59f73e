import { redact } from "./redact";

/* eslint-disable no-control-regex -- these patterns exist to find control characters */
const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)?|[@-Z\\-_])/g;
const BLANK_OR_CONTROL = /[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+/g;
/* eslint-enable no-control-regex */

/** Room past the cut, so that a secret which straddles it is still recognised. */
const REDACTION_MARGIN = 400;

export function withoutEscapes(text: string): string {
  return text.includes("\x1b") ? text.replace(ESCAPE_SEQUENCE, "") : text;
}

/** One line from a stranger, such as a file's name, in a form that cannot drive a terminal. */
export function printable(line: string): string {
  return line.replace(/(?!\t)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\uFFFD");
}

/** An agent's text as one short, inert line without secrets: the only form in which we store or show it. */
export function excerpt(text: string, maxLength = 200): string {
  const opening = redact(withoutEscapes(text.trimStart().slice(0, maxLength + REDACTION_MARGIN)));
  const line = opening.replace(BLANK_OR_CONTROL, " ").trim();
  return line.length <= maxLength ? line : `${line.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
