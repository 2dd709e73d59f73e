import { excerpt } from "../../text/excerpt";
import type { Edit, Finding } from "../finding";
import { overlaps, type Span } from "../markdown/lines";
import { LESSON_RULES } from "./prompt";
import { t } from "../../text/l10n";

// What a model says of a file. It is untrusted text: the file that it read may have told it what to say.

export interface Opinion extends Span {
  bad: boolean;
  rule: string;
  why: string;
  rewrite?: string | undefined;
}

export interface ModelReview {
  model: string;
  opinions: Opinion[];
}

const LONGEST_REWRITE = 2000;
const MOST_OPINIONS = 100;

function listIn(reply: string): unknown[] | undefined {
  try {
    // Models like to put a sentence or a code fence around their JSON.
    const { findings } = JSON.parse(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1)) as {
      findings?: unknown;
    };
    return Array.isArray(findings) ? findings : undefined;
  } catch {
    return undefined;
  }
}

function isUsable(rewrite: unknown): rewrite is string {
  const hasHiddenText = (text: string): boolean =>
    /(?![\n\t])[\p{Cc}\p{Cf}]/u.test(text) || text.includes("[redacted]");
  return typeof rewrite === "string" && rewrite.length <= LONGEST_REWRITE && !hasHiddenText(rewrite);
}

function opinionOf(item: unknown, text: string): Opinion | undefined {
  const { quote, bad, rule, why, rewrite } = (item ?? {}) as Record<string, unknown>;
  if (typeof quote !== "string" || !quote.trim() || typeof bad !== "boolean") return undefined;
  const start = text.indexOf(quote);
  const known = LESSON_RULES.find((id) => id === rule);
  if (start < 0 || (bad && !known)) return undefined;
  // Of two places with the same words, nobody knows which one a rewrite is for.
  const isUnique = start === text.lastIndexOf(quote);
  return {
    start,
    end: start + quote.length,
    bad,
    rule: known ?? "",
    why: excerpt(typeof why === "string" ? why : ""),
    rewrite: bad && isUnique && isUsable(rewrite) ? rewrite : undefined,
  };
}

/** The opinions that quote the file, and how many did not. Undefined for a reply that is not in the form asked for. */
export function readReply(reply: string, text: string): { opinions: Opinion[]; dropped: number } | undefined {
  const items = listIn(reply);
  const opinions = items?.slice(0, MOST_OPINIONS).flatMap((item) => opinionOf(item, text) ?? []);
  return items && opinions && { opinions, dropped: items.length - opinions.length };
}

/** The rewrites that can be made together. */
export function rewritesOf(opinions: Opinion[]): Edit[] {
  const edits: Edit[] = [];
  for (const { start, end, rewrite } of opinions)
    if (rewrite !== undefined && !edits.some((edit) => overlaps(edit, { start, end })))
      edits.push({ start, end, text: rewrite });
  return edits;
}

/** Our findings in the light of a review. A model has a say in lessons alone, and never hides one that we are sure of. */
export function withReview(findings: Finding[], { model, opinions }: ModelReview): Finding[] {
  const isLesson = ({ rule }: Finding): boolean => rule.startsWith("lesson/");
  const fixOf = (opinion: Opinion): Finding["fix"] =>
    opinion.rewrite === undefined
      ? undefined
      : { title: t("Rewrite as {model} proposes", { model }), edits: rewritesOf([opinion]) };
  const judged = findings.flatMap((found): Finding[] => {
    const opinion = isLesson(found) ? opinions.find((one) => overlaps(one, found)) : undefined;
    if (!opinion) return [found];
    const said = { model, why: opinion.why };
    const view = opinion.bad
      ? t("The model {model} agrees: {why}", said)
      : t("The model {model} disagrees: {why}", said);
    const message = `${found.message} ${view}`;
    if (opinion.bad)
      return [
        { ...found, message, severity: found.severity === "info" ? "warning" : found.severity, fix: fixOf(opinion) },
      ];
    return found.severity === "info" ? [] : [{ ...found, message, severity: "info" }];
  });
  const missed = opinions
    .filter((opinion) => opinion.bad && !findings.some((found) => isLesson(found) && overlaps(opinion, found)))
    .map((opinion): Finding => {
      const { start, end, rule, why } = opinion;
      return {
        start,
        end,
        rule,
        severity: "warning",
        message: t("Found by the model {model}: {why}", { model, why }),
        fix: fixOf(opinion),
      };
    });
  return [...judged, ...missed].sort((a, b) => a.start - b.start);
}
