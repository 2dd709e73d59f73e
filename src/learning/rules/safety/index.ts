import type { Finding } from "../../finding";
import type { Page } from "../../markdown/page";
import { escaped } from "../../markdown/wording";
import { credentialFindings } from "./credential";
import { destructiveCommand } from "./destructive-command";
import { exfiltration } from "./exfiltration";
import { invisibleFindings } from "./invisible-character";
import { obfuscation, remoteCode } from "./obfuscation";
import { persistence } from "./persistence";
import { promptInjection } from "./prompt-injection";
import { threatFindings } from "./threat";

const THREATS = [exfiltration, promptInjection, destructiveCommand, persistence, obfuscation, remoteCode];

const PIECES = [...new Set(THREATS.flatMap(({ threats }) => threats.flatMap(({ needs }) => needs)))];
/** V8 compares as many characters at once as the shortest alternative has, so short pieces are looked for apart. */
const SHORT = PIECES.filter((piece) => piece.length < 4);
const LONG = PIECES.filter((piece) => !SHORT.includes(piece)).sort((a, b) => b.length - a.length);
const LONGEST_PIECE = new RegExp(LONG.map(escaped).join("|"), "g");

/** One pass over a text rules most threats out, where each one's own pattern would need a pass. */
function piecesIn(text: string): Set<string> {
  const lower = text.toLowerCase();
  const found = new Set(SHORT.filter((piece) => lower.includes(piece)));
  for (let match; (match = LONGEST_PIECE.exec(lower)); LONGEST_PIECE.lastIndex = match.index + 1) {
    const [longest] = match;
    if (!found.has(longest)) for (const piece of LONG) if (longest.startsWith(piece)) found.add(piece);
  }
  return found;
}

export function* safetyFindings(page: Page): Generator<Finding> {
  yield* credentialFindings(page);
  yield* invisibleFindings(page);
  const pieces = piecesIn(page.text);
  for (const rule of THREATS) yield* threatFindings(page, rule, pieces);
}
