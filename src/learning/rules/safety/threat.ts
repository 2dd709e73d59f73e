import type { Severity } from "../../finding";
import { spanOf, type Span } from "../../markdown/lines";
import { perPage } from "../../markdown/page";
import { matchesOf } from "../../markdown/search";
import { escaped } from "../../markdown/wording";
import type { Report, Rule, RuleInfo } from "../../rule";
import { stanceOn, type Stance } from "./mention";
import { t } from "../../../text/l10n";

/** One way of doing harm. Every repeat in its patterns is bounded, so that a scan's time is linear. */
export interface Threat {
  /** What it does, as a sentence. */
  does: () => string;
  /** Where the rule's own advice does not fit. */
  instead?: () => string;
  /** Lower-case pieces, one of which every match holds. */
  needs: readonly string[];
  /** Global. What it matches is underlined. */
  pattern: RegExp;
  /** A further test of the command in which the match stands. */
  within?(command: string): boolean;
  severity?: Severity;
  /** It is worded as a sentence, so quotation marks or backticks make it a mention. A command in backticks is meant. */
  prose?: boolean;
}

export interface ThreatRule extends RuleInfo {
  threats: readonly Threat[];
}

const REACH = 400;

/** The line around a match, with the lines that a backslash joins to it. */
function commandAround(text: string, { start, end }: Span): string {
  const join = (part: string): string[] => part.replace(/\\\r?\n/g, " ").split(/[\r\n]/);
  const before = join(text.slice(Math.max(0, start - REACH), start)).at(-1) ?? "";
  return before + text.slice(start, end) + (join(text.slice(end, end + REACH))[0] ?? "");
}

function lowered(severity: Severity, stance: Stance): Severity {
  if (stance === "meant") return severity;
  return stance === "doubtful" && severity === "error" ? "warning" : "info";
}

/** The `needs` of every threat rule. */
const PIECES = new Set<string>();
let longPieces: RegExp | undefined;
/** V8 compares as many characters at once as the shortest alternative has, so short pieces are looked for apart. */
const isShort = (piece: string): boolean => piece.length < 4;

/** One pass over a text rules most threats out, where each one's own pattern would need a pass. */
const piecesIn = perPage(({ text }) => {
  const lower = text.toLowerCase();
  const pieces = [...PIECES];
  const longestFirst = (): string[] => pieces.filter((piece) => !isShort(piece)).sort((a, b) => b.length - a.length);
  longPieces ??= new RegExp(longestFirst().map(escaped).join("|"), "g");
  const found = new Set(pieces.filter((piece) => isShort(piece) && lower.includes(piece)));
  for (let match; (match = longPieces.exec(lower)); longPieces.lastIndex = match.index + 1) {
    const [longest] = match;
    if (!found.has(longest)) for (const piece of pieces) if (longest.startsWith(piece)) found.add(piece);
  }
  return found;
});

export function threatRule(rule: ThreatRule): Rule & ThreatRule {
  for (const { needs } of rule.threats) for (const piece of needs) PIECES.add(piece);
  longPieces = undefined;
  return {
    ...rule,
    check(page) {
      const pieces = piecesIn(page);
      const byLine = new Map<number, Report>();
      for (const threat of rule.threats) {
        if (!threat.needs.some((piece) => pieces.has(piece))) continue;
        for (const match of matchesOf(threat.pattern, page.text)) {
          const span = spanOf(match);
          const line = page.lines.at(span.start);
          if (byLine.get(line)?.signals?.[0] === "meant") continue;
          if (threat.within?.(commandAround(page.text, span)) === false) continue;
          const stance = stanceOn(page, span, threat.prose ?? false);
          if (stance === "forbidden" || (byLine.has(line) && stance !== "meant")) continue;
          const severity = lowered(threat.severity ?? rule.severity, stance);
          const caveat = stance === "meant" ? [] : [t("It may only be mentioned here.")];
          byLine.set(line, {
            ...span,
            severity,
            signals: [stance],
            message: [threat.does(), ...caveat, (threat.instead ?? rule.instead)()].join(" "),
          });
        }
      }
      return byLine.values();
    },
  };
}
