import { presetOf } from "../../brake/presets";
import { excerpt } from "../../text/excerpt";
import { flagCause, flagText, refusalOf, standingFlags, windowOf } from "../../brake/computer-use/desktop";
import { describeGui, type Gui } from "../../brake/computer-use/gui";
import type { SessionLog } from "../../store/sessions/session-log";
import { t } from "../../text/l10n";

/** Why an act of computer use must not run, if it must not. The refusal is recorded. */
export function refuseGui(log: SessionLog, gui: Gui, subagent: string | undefined): string | undefined {
  const { config } = log.home;
  const desktop = log.session.histories.find((kept) => kept.subagent === subagent)?.history.desktop;
  const flag = refusalOf(desktop, gui, Date.now(), config);
  if (!flag || log.paused) return undefined;
  log.append([{ type: "refuse", rule: flag.rule, action: excerpt(describeGui(gui)), flag, subagent }]);
  return flagText(flag, config);
}

/** A line for each red flag that stands in a session. */
export function redFlagsOf({ session, home }: SessionLog): string[] {
  const flags = session.histories.flatMap(({ history }) => standingFlags(history.desktop, Date.now()));
  return flags.map((flag) => {
    const facts = { window: (flag.app ?? flag.title) ? windowOf(flag) : t("this window"), cause: flagCause(flag) };
    return presetOf(home.config).mayStop
      ? t("Clicks and keys refused in {window}: {cause}", facts)
      : t("Red flag in {window}: {cause}", facts);
  });
}
