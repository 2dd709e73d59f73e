import type { Call } from "../call";
import { describeGui } from "../computer-use/gui";
import { intentOf, type Intent } from "./intent";

const MAX_LENGTH = 64_000;

function oneLine(text: string): string {
  return text.slice(0, MAX_LENGTH).replace(/\s+/g, " ").trim();
}

/** `*` stands for any text and `\*` for a star. No regular expression is built, so no pattern can be slow or invalid. */
function matches(pattern: string, text: string): boolean {
  const [first = "", ...rest] = oneLine(pattern)
    .split(/(?<!\\)\*/)
    .map((part) => part.replaceAll("\\*", "*"));
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, from);
    if (found < 0) return false;
    from = found + part.length;
  }
  return text.length - last.length >= from && text.endsWith(last);
}

export function matchesAny(patterns: readonly string[], text: string): boolean {
  return patterns.some((pattern) => matches(pattern, oneLine(text)));
}

/** Whether a pattern matches the whole call, or each of its main commands: `make*` matches `cd app && make | tail`. */
export function isIgnored(call: Call, { main }: Intent, patterns: readonly string[]): boolean {
  if (patterns.length === 0) return false;
  const covered = (text: string): boolean => matchesAny(patterns, text);
  if (call.gui && covered(`${call.name} ${describeGui(call.gui)}`)) return true;
  if (call.tool !== "shell") return covered(`${call.name} ${call.input}`) || covered(call.name);
  return (
    covered(call.input) || (main.length > 0 && main.every(({ program, args }) => covered([program, ...args].join(" "))))
  );
}

/** The pattern for an action as we show it. What was redacted or cut off, or differs from edit to edit, becomes `*`. */
export function patternFor(action: string): string {
  return action.replaceAll("*", "\\*").replace(/\[redacted\]|…$|(?<= )#[0-9a-f]+$/g, "*");
}

/** Whether a pattern covers an action as we show it. Of what was redacted or cut off, only the part before is known. */
export function coversAction(pattern: string, action: string, isCommand: boolean): boolean {
  const call: Call = { tool: "shell", name: "shell", input: action, ok: false, at: 0 };
  const [tool = ""] = action.split(" ");
  const [known = action] = action.split(/\[redacted\]|…$/);
  const goesOnUnseen = known !== action && oneLine(pattern).startsWith(known);
  return goesOnUnseen || isIgnored(call, intentOf(call), [pattern]) || (!isCommand && matchesAny([pattern], tool));
}
