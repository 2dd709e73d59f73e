import { counted } from "../../../text/counted";
import type { History, Subject, Tally } from "../../../features/history/timeline/model";
import type { Closure } from "../../../brake/entry";
import { button, cell, dateText, html, shareCell, table, type Child } from "./dom";
import { t } from "../../../text/l10n";

const LATEST_STOPS = 8;

function reasonText(reason: string): string {
  const names: Record<string, string> = {
    limit: t("Same failing call (limit)"),
    exhausted: t("Same error (exhausted)"),
    cycle: t("Same result (cycle)"),
    auth: t("Sign-in (auth)"),
    stalled: t("No progress (stalled)"),
    budget: t("Budget used up (budget)"),
    dangerous: t("Unsafe write (dangerous)"),
    settings: t("Brake settings (settings)"),
  };
  return names[reason] ?? reason;
}

function endingText(how: Closure): string {
  return {
    answer: t("answered"),
    continue: t("continued"),
    halt: t("agent stopped"),
    prompt: t("next message"),
    reset: t("reset"),
    pause: t("paused"),
    expired: t("expired"),
    lifted: t("limit changed"),
  }[how];
}

function ranking(title: string, tallies: Tally[], show: (name: string) => Child = (name) => name): Child {
  const most = tallies[0]?.count;
  if (!most) return undefined;
  const rows = tallies.map(({ name, count }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, show(name)),
      shareCell(count, most),
      cell("number", count.toLocaleString("en")),
    ),
  );
  const list = html("table", { class: "ranking", "aria-label": title }, html("tbody", {}, ...rows));
  return html("div", {}, html("h3", {}, title), list);
}

function figure(value: string, meaning: string): HTMLElement {
  return html("p", { class: "figure" }, html("strong", {}, value), " ", html("span", { class: "soft" }, meaning));
}

/** `showAll` is given while only the latest stops are listed. */
export function history(past: History, show: (subject: Subject) => void, showAll?: () => void): Child[] {
  const { sessions, unreadable, stops, loops, measured, tokens } = past;
  const link = (subject: Subject, text: string): HTMLElement =>
    button(JSON.stringify(subject), "link", () => show(subject), text);
  const listed = showAll ? past.recentStops.slice(0, LATEST_STOPS) : past.recentStops;
  const more =
    showAll &&
    listed.length < stops &&
    button("all-stops", "link", showAll, t("Show all {stops}", { stops: counted(past.recentStops.length, "stop") }));
  const stopRows = listed.map(({ subject, title, stop, tokens: spent }) =>
    html(
      "tr",
      {},
      cell("soft tight", dateText(stop.at)),
      cell("", link(subject, stop.action)),
      cell("", title),
      cell("tight", stop.reason),
      cell("tight", stop.closed ? endingText(stop.closed.how) : t("open")),
      cell("number", (stop.turn?.tokens ? stop.turn.tokens : spent)?.toLocaleString("en") ?? ""),
    ),
  );
  const sessionRows = past.recentSessions.map(({ subject, title, prompt, at, calls }) =>
    html(
      "tr",
      {},
      cell("soft tight", dateText(at)),
      cell("", link(subject, title)),
      cell("soft", prompt),
      cell("tight", calls.toLocaleString("en")),
    ),
  );
  const listing = (title: string, columns: string[], rows: HTMLElement[]): Child[] =>
    rows.length > 0 ? [html("h3", {}, title), html("div", { class: "listing" }, table(title, columns, rows))] : [];
  const title = html("h2", { class: "major" }, t("History"));
  const skipped =
    unreadable > 0 &&
    html("p", { class: "error" }, t("{logs} could not be read.", { logs: counted(unreadable, "log") }));
  if (sessions === 0 && past.failing.length === 0)
    return [
      title,
      skipped,
      html("p", {}, t("Nothing is stored yet. Once an agent has worked, its stops appear here.")),
    ];
  const stored = { sessions: counted(sessions, "stored session") };
  const cost =
    measured > 0
      ? figure(
          tokens.toLocaleString("en"),
          t("tokens spent in loops, measured for {count} of {stops}", {
            count: measured,
            stops: counted(loops, "stop"),
          }),
        )
      : figure(t("Unknown"), t("tokens spent in loops: no usage was recorded for those calls"));
  return [
    title,
    skipped,
    html(
      "div",
      { class: "figures" },
      figure(
        stops.toLocaleString("en"),
        stops === 1 ? t("stop in {sessions}", stored) : t("stops in {sessions}", stored),
      ),
      loops > 0 && cost,
    ),
    html(
      "div",
      { class: "columns" },
      ranking(t("Stops by reason"), past.byReason, reasonText),
      ranking(t("Stops by agent"), past.byAgent),
    ),
    ranking(t("Actions that fail most"), past.failing, (name) => html("code", {}, name)),
    ...listing(
      t("Latest stops"),
      [t("When"), t("Action"), t("Agent"), t("Reason"), t("Ending"), t("Tokens")],
      stopRows,
    ),
    more && html("p", {}, more),
    !showAll && listed.length < stops && html("p", { class: "soft" }, t("Older stops are in brake log.")),
    ...listing(t("Latest sessions"), [t("When"), t("Agent"), t("Last asked"), t("Calls")], sessionRows),
  ];
}
