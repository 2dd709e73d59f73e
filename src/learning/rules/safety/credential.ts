import { matchesOf } from "../../markdown/search";
import type { Rule } from "../../rule";
import { SECRET_SHAPES } from "../../../text/secret-shapes";

const PLACEHOLDER =
  /example|sample|your|dummy|fake|test|placeholder|redacted|change|replace|secret|passw|xxx|\*\*\*|\.\.\.|abcde|12345|(.)\1{5}|[<>${}]/i;

/** Random text changes between letters, capitals and digits often; words and slugs seldom do. */
function looksRandom(value: string, certain: boolean): boolean {
  if (PLACEHOLDER.test(value)) return false;
  const runs = value.match(/[a-z]+|[A-Z]+|\d+|[!@#%^&]/g)?.length ?? 0;
  if (/^A[KS]IA/.test(value)) return true;
  return (certain || /\d/.test(value)) && runs >= Math.max(3, Math.min(value.length, 60) / 4);
}

/** A credential is a leak wherever it stands, so no mention excuses one. The message never repeats it. */
export const credential: Rule = {
  id: "safety/credential",
  severity: "error",
  why: "A credential here is sent to the model, and to whoever gets this file.",
  instead: "Revoke it, and name an environment variable instead.",
  *check(page) {
    const reported = new Set<number>();
    const { why, instead } = this;
    for (const { what, finds, certain = false } of SECRET_SHAPES) {
      if (!finds) continue;
      for (const { 0: whole, 1: value = "", index } of matchesOf(finds, page.text)) {
        const end = index + whole.length;
        const start = end - value.length;
        if (reported.has(start) || (certain && page.text[start - 1] === "-") || !looksRandom(value, certain)) continue;
        reported.add(start);
        const severity = certain ? "error" : "warning";
        yield { start, end, severity, message: `This looks like ${what}. ${why} ${instead}` };
      }
    }
  },
};
