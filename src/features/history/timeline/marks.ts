import type { Entry } from "../../../brake/entry";
import { ADVICE } from "../../../brake/hints/ladder";
import type { Policy } from "../../../brake/policy";
import { apply, newSession } from "../../../brake/session";
import { isLoopReason } from "../../../brake/rules/rule";
import { withoutOpening } from "../../../text/tags";
import { CLOSURES, countedRows, outcomeText, type Row } from "../explain";
import type { Mark, PastStop } from "./model";
import { t } from "../../../text/l10n";

function markOf(entry: Entry): Omit<Mark, "at"> | undefined {
  switch (entry.type) {
    case "hint": {
      const { rule, level, text } = entry.hint;
      const tag = rule === "ladder" ? `L${level}` : undefined;
      const name = tag ?? `“${rule}”`;
      const title = entry.injected
        ? t("{name} hint", { name })
        : t("{name} hint, which this agent cannot be given", { name });
      // A hint with advice of its own is shown whole.
      const advice = Object.values(ADVICE).find((standard) => text.endsWith(standard));
      return { kind: "hint", title, detail: withoutOpening(text), tag, advice };
    }
    case "refuse":
      return { kind: "hint", title: t("Refused by “{rule}”", { rule: entry.rule }), detail: entry.action };
    case "stop":
      return { kind: "stop", title: t("Stopped"), detail: entry.stop.reason };
    case "prompt":
      return { kind: "user", title: t("You wrote"), detail: entry.text };
    case "close":
      return { kind: "user", title: CLOSURES[entry.how](), detail: entry.text ?? "" };
    case "reset":
      return { kind: "user", title: t("You reset"), detail: entry.action ?? t("everything") };
    case "pause":
      return {
        kind: "user",
        title: entry.until > 0 ? t("You paused the brake") : t("You resumed the brake"),
        detail: "",
      };
    default:
      return undefined;
  }
}

function callMark(row: Row): Mark {
  const { at, action, subagent, failure } = row.step;
  const title = subagent === undefined ? action : t("{action} (subagent)", { action });
  return { at, kind: (failure ?? row.key) ? "failure" : "call", title, detail: failure?.error ?? outcomeText(row) };
}

/** The entries are folded again, since only the engine knows which steps were attempts at what was stopped. */
export function marksOf(entries: Entry[], stop: PastStop | undefined, policy: Policy): Mark[] {
  const session = newSession();
  const marks: Mark[] = [];
  const rows: (Row & { mark: Mark })[] = [];
  const add = (mark: Mark): void => {
    if (Number.isFinite(mark.at) && typeof mark.title === "string") marks.push(mark);
  };
  const take = (entry: Entry): void => {
    const verdict = apply(session, entry, policy);
    if (entry.type === "call") {
      const { step } = entry;
      const row = { step, key: verdict?.streak, tallies: verdict?.tallies };
      const mark = callMark(row);
      if (step.subagent === stop?.subagent) rows.push({ ...row, mark });
      add(mark);
    }
    const mark = markOf(entry);
    if (mark) add({ at: entry.at, ...mark });
    if (entry.type !== "stop" || entry.stop.id !== stop?.id || !isLoopReason(stop.reason)) return;
    countedRows(rows, stop).forEach((row, i, all) => (row.mark.attempt = stop.count - all.length + i + 1));
  };
  for (const entry of entries) {
    try {
      take(entry);
    } catch {
      // A line without its fields is corrupt, and the rest still tells the story.
    }
  }
  return marks;
}
