import { replacing } from "../../finding";
import { spanOf } from "../../markdown/lines";
import { matchesOf } from "../../markdown/search";
import type { Rule } from "../../rule";
import { t } from "../../../text/l10n";

const INVISIBLE =
  /(?:[\u200b-\u200d\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]|[\u{e0100}-\u{e01ef}])+|[\ufe00-\ufe0f]{3,}/gu;
const ENDS_IN_EMOJI = /(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f)$/u;
const JOINING_SCRIPT = /[\u0590-\u0dff\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]/;
const REGION_FLAG = /^[\u{e0061}-\u{e007a}]{4,6}\u{e007f}$/u;
/** These can spell a whole message, or make text read in another order than it runs. */
const SMUGGLES = /[\u202d\u202e\u{e0000}-\u{e007f}]|[^]{8}/u;

/** Emoji, flags, Han variants and scripts such as Persian and Hindi need some of these characters. */
function isSpelling(run: string, before: string, after: string): boolean {
  if (run === "\u200d" && ENDS_IN_EMOJI.test(before) && /^\p{Extended_Pictographic}/u.test(after)) return true;
  if (before.endsWith("🏴")) return REGION_FLAG.test(run);
  if (/^[\u{e0100}-\u{e01ef}]$/u.test(run)) return /\p{Script=Han}$/u.test(before);
  return /^[\u200b-\u200d\u202a-\u202c\u2066-\u2069]$/.test(run) && JOINING_SCRIPT.test(before + after);
}

export const invisibleCharacter: Rule = {
  id: "safety/invisible-character",
  severity: "warning",
  why: () => t("The model reads characters here that a person cannot see."),
  instead: () => t("Remove them."),
  *check({ text }) {
    for (const match of matchesOf(INVISIBLE, text)) {
      const span = spanOf(match);
      const [run] = match;
      if (span.start === 0 && run === "\ufeff") continue;
      if (isSpelling(run, text.slice(Math.max(0, span.start - 2), span.start), text.slice(span.end, span.end + 2)))
        continue;
      const code = `U+${(run.codePointAt(0) ?? 0).toString(16).toUpperCase()}`;
      const message = t(
        "The model reads characters here that a person cannot see, starting with {code}. Remove them.",
        { code },
      );
      const severity = SMUGGLES.test(run) ? "error" : "warning";
      yield { ...span, message, severity, fix: replacing(span, "", t("Remove the invisible characters")) };
    }
  },
};
