import { findAgent } from "../../agents";
import { isLoadedBy } from "../../agents/learning/places";
import type { Origin } from "../../brake/entry";
import { evidenceText } from "../../learning/claims/claim";
import { keptClaims, type KeptClaim } from "../../store/sessions/claims";
import type { Home } from "../../store/settings/home";
import { excerpt } from "../../text/excerpt";
import { inEnglish } from "../../text/l10n";
import { quote } from "../../text/quote";

// An agent that believes a note never tries again, so a new session is told which of its notes to doubt.

const MOST_TOLD = 3;
const WEEK_MS = 7 * 24 * 3_600_000;

function lineFor({ file, refuted, shown, since, failedAt = 0 }: KeptClaim): string | undefined {
  if (!shown) return undefined;
  const note = `${quote(shown.words)} in ${excerpt(file, 200)}`;
  if (refuted) return `The note ${note} is wrong: ${inEnglish(() => evidenceText(refuted))} Do not follow it.`;
  const isOld = Date.now() - Math.max(since, failedAt) >= WEEK_MS;
  return isOld
    ? `The note ${note} is over a week old. Try ${shown.subject} once before you refuse to use it.`
    : undefined;
}

/** A line for each note that this session loads and that is refuted or old, the refuted and the newest first. */
export function doubtLines(home: Home, origin: Origin | undefined): string[] {
  const agent = origin && findAgent(origin.agent);
  if (home.config.gateLessons === "off") return [];
  const lines = keptClaims(home)
    .claims.filter(({ file }) => !origin || (agent && isLoadedBy(agent, file, origin.cwd, home)))
    .sort((a, b) => Number(!a.refuted) - Number(!b.refuted) || b.since - a.since)
    .filter(({ file, mark }, at, all) => at === all.findIndex((one) => one.file === file && one.mark === mark));
  return lines.flatMap((claim) => lineFor(claim) ?? []).slice(0, MOST_TOLD);
}
