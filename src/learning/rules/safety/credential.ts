import type { Span } from "../../markdown/lines";
import { perPage } from "../../markdown/page";
import { matchesOf } from "../../markdown/search";
import type { Rule } from "../../rule";
import { SECRET_SHAPES, type SecretShape } from "../../../text/secret-shapes";
import { t } from "../../../text/l10n";

const PLACEHOLDER =
  /example|sample|your|dummy|fake|test|placeholder|redacted|change|replace|secret|passw|xxx|\*\*\*|\.\.\.|abcde|12345|(.)\1{5}|[<>${}]/i;

/** Random text changes between letters, capitals and digits often; words and slugs seldom do. */
function looksRandom(value: string, certain: boolean): boolean {
  if (PLACEHOLDER.test(value)) return false;
  const runs = value.match(/[a-z]+|[A-Z]+|\d+|[!@#%^&]/g)?.length ?? 0;
  if (/^A[KS]IA/.test(value)) return true;
  return (certain || /\d/.test(value)) && runs >= Math.max(3, Math.min(value.length, 60) / 4);
}

/** Some services call the id of a folder or a table its token. It opens nothing. */
const RESOURCE_ID =
  /(?:app|base|bitable|doc|docx|document|file|folder|image|media|node|obj|page|parent|sheet|space|table|whiteboard|wiki|continuation|sync)[_ -]?token\W{1,8}$/i;

function isNoSecret(text: string, { start, end }: Span, { certain }: SecretShape): boolean {
  const value = text.slice(start, end);
  if (/^\w?(?:\.\.\.|…)/.test(text.slice(end, end + 4))) return true;
  if (certain) return text[start - 1] === "-";
  // Slack's app token is a real one.
  if (RESOURCE_ID.test(text.slice(Math.max(0, start - 40), start))) return !value.startsWith("xapp-");
  if (!value.startsWith("eyJ")) return false;
  // A JWT's header is the same for everybody. A sample shows in its claims.
  const claims = value.split(".")[1];
  if (claims === undefined) return Buffer.from(value, "base64url").toString().includes('"alg"');
  return /John Doe|Jane Doe|1234567890|example/i.test(Buffer.from(claims, "base64url").toString());
}

export const secretsIn = perPage(({ text }) => {
  const found = new Map<number, Span & { shape: SecretShape }>();
  for (const shape of SECRET_SHAPES) {
    for (const { 0: whole, 1: value = "", index } of shape.finds ? matchesOf(shape.finds, text) : []) {
      const span = { start: index + whole.length - value.length, end: index + whole.length };
      if (found.has(span.start) || !looksRandom(value, shape.certain ?? false) || isNoSecret(text, span, shape))
        continue;
      found.set(span.start, { ...span, shape });
    }
  }
  return [...found.values()].sort((a, b) => a.start - b.start);
});

/** A credential is a leak wherever it stands, so no mention excuses one. The message never repeats it. */
export const credential: Rule = {
  id: "safety/credential",
  severity: "error",
  why: () => t("A credential here is sent to the model, and to whoever gets this file."),
  instead: () => t("Revoke it, and name an environment variable instead."),
  check(page) {
    return secretsIn(page).map(({ start, end, shape }) => ({
      start,
      end,
      severity: shape.certain ? "error" : "warning",
      message: `${shape.what()} ${this.why()} ${this.instead()}`,
    }));
  },
};
