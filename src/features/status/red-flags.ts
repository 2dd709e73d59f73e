import { presetOf } from "../../brake/presets";
import { excerpt } from "../../text/excerpt";
import { flagText, refusalOf, standingFlags, windowOf } from "../../brake/computer-use/desktop";
import { describeGui, type Gui } from "../../brake/computer-use/gui";
import type { SessionLog } from "../../store/sessions/session-log";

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
  const effect = presetOf(home.config).mayStop ? "Clicks and keys refused" : "Red flag";
  return session.histories
    .flatMap(({ history }) => standingFlags(history.desktop, Date.now()))
    .map((flag) => `${effect} in ${windowOf(flag)}: ${flag.why}`);
}
