import { counted } from "../../../text/counted";
import type { History, Subject, Tally } from "../../../features/history/timeline/model";
import type { Closure } from "../../../brake/entry";
import { button, cell, dateText, html, svg, table, type Child } from "./dom";

const LATEST_STOPS = 8;
const REASONS: Record<string, string> = {
  limit: "Same failing call (limit)",
  exhausted: "Same error (exhausted)",
  cycle: "Same result (cycle)",
  auth: "Sign-in (auth)",
  stalled: "No progress (stalled)",
  budget: "Budget used up (budget)",
  dangerous: "Unsafe write (dangerous)",
  settings: "Brake settings (settings)",
};
const ENDINGS: Record<Closure, string> = {
  answer: "answered",
  continue: "continued",
  halt: "agent stopped",
  prompt: "next message",
  reset: "reset",
  pause: "paused",
  expired: "expired",
  lifted: "limit changed",
};

function ranking(title: string, tallies: Tally[], show: (name: string) => Child = (name) => name): Child {
  const most = tallies[0]?.count;
  if (!most) return undefined;
  const rows = tallies.map(({ name, count }) => {
    const bar = svg("rect", { width: `${Math.max(2, (100 * count) / most)}%`, height: 8, rx: 2 });
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, show(name)),
      cell("share", svg("svg", { width: "100%", height: 8, "aria-hidden": "true" }, bar)),
      cell("number", count.toLocaleString("en")),
    );
  });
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
    button("all-stops", "link", showAll, `Show all ${counted(past.recentStops.length, "stop")}`);
  const stopRows = listed.map(({ subject, title, stop, tokens: spent }) =>
    html(
      "tr",
      {},
      cell("soft tight", dateText(stop.at)),
      cell("", link(subject, stop.action)),
      cell("", title),
      cell("tight", stop.reason),
      cell("tight", stop.closed ? ENDINGS[stop.closed.how] : "open"),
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
  const title = html("h2", { class: "major" }, "History");
  const skipped = unreadable > 0 && html("p", { class: "error" }, `${counted(unreadable, "log")} could not be read.`);
  if (sessions === 0 && past.failing.length === 0)
    return [title, skipped, html("p", {}, "Nothing is stored yet. Once an agent has worked, its stops appear here.")];
  const cost =
    measured > 0
      ? figure(
          tokens.toLocaleString("en"),
          `tokens spent in loops, measured for ${measured} of ${counted(loops, "stop")}`,
        )
      : figure("Unknown", "tokens spent in loops: no usage was recorded for those calls");
  return [
    title,
    skipped,
    html(
      "div",
      { class: "figures" },
      figure(stops.toLocaleString("en"), `${stops === 1 ? "stop" : "stops"} in ${counted(sessions, "stored session")}`),
      loops > 0 && cost,
    ),
    html(
      "div",
      { class: "columns" },
      ranking("Stops by reason", past.byReason, (name) => REASONS[name] ?? name),
      ranking("Stops by agent", past.byAgent),
    ),
    ranking("Actions that fail most", past.failing, (name) => html("code", {}, name)),
    ...listing("Latest stops", ["When", "Action", "Agent", "Reason", "Ending", "Tokens"], stopRows),
    more && html("p", {}, more),
    !showAll && listed.length < stops && html("p", { class: "soft" }, "Older stops are in brake log."),
    ...listing("Latest sessions", ["When", "Agent", "Last asked", "Calls"], sessionRows),
  ];
}
