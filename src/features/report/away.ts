import { join } from "node:path";
import { claimShowing } from "../../store/presence/notices";
import type { Home } from "../../store/settings/home";
import { modifiedAt, replaceFile } from "../../system/files";
import { localDay } from "../../text/days";
import { runsOf, summaryText } from "./model";
import { ReportReader, yesterdayEvening } from "./report";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

/** A shorter absence is only a break. */
const AWAY_MS = 2 * 3_600_000;
/** Work this close to the user's leaving or return was done with them at hand. */
const MARGIN_MS = 10 * 60_000;

/**
 * Notes that the user is at the editor. If they have come back from an absence in which agents worked, it returns what
 * to tell them, at most once a day and in one window.
 */
export function notePresence(home: Home): string | undefined {
  const file = join(home.state, "present");
  const [left, now] = [modifiedAt(file), Date.now()];
  replaceFile(file, "");
  if (left === undefined || now - left < AWAY_MS || !home.config.enabled) return undefined;
  // History's report begins yesterday evening, and must show what is mentioned.
  const report = new ReportReader(yesterdayEvening()).read(home);
  const workedAlone = runsOf(report).some(({ since, until }) => until > left + MARGIN_MS && since < now - MARGIN_MS);
  if (!workedAlone || !claimShowing(home, `report-${localDay(now)}`, 0, "")) return undefined;
  return sentences(t("Agents worked while you were away."), summaryText(report));
}
