import type { Finding } from "../finding";
import type { Page } from "../text/page";
import { escaped } from "../text/wording";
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
const ANY_PIECE = new RegExp(PIECES.map(escaped).join("|"), "g");

/** One pass over a text rules most threats out, where each one's own pattern would need a pass. */
function piecesIn(text: string): Set<string> {
  const lower = text.toLowerCase();
  const found = new Set<string>();
  for (let match; (match = ANY_PIECE.exec(lower)); ANY_PIECE.lastIndex = match.index + 1) {
    for (const piece of PIECES) if (lower.startsWith(piece, match.index)) found.add(piece);
  }
  return found;
}

export function* safetyFindings(page: Page): Generator<Finding> {
  yield* credentialFindings(page);
  yield* invisibleFindings(page);
  const pieces = piecesIn(page.text);
  for (const rule of THREATS) yield* threatFindings(page, rule, pieces);
}
