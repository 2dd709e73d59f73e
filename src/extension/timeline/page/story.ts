import { counted } from "../../../text/counted";
import { amountText, spanText } from "../../../text/figures";
import type { Mark, Timeline } from "../../../features/history/timeline/model";
import { cell, dateText, html, table, timeText, type Child } from "./dom";

const MAX_FAILURES = 12;

/** Tokens and dollars, as far as any were counted. */
function costOf(spent: Timeline["spent"]): string[] {
  return (["tokens", "dollars"] as const).flatMap((unit) => (spent?.[unit] ? amountText(unit, spent[unit]) : []));
}

function factsOf({ turn, count, at, since, tokens }: NonNullable<Timeline["stop"]>): string[] {
  const span = spanText(at - since);
  if (turn) return [`this turn: ${[`${counted(turn.calls, "call")} in ${span}`, ...costOf(turn)].join(", ")}`];
  const cost = tokens === undefined ? "tokens unknown" : `${counted(tokens, "token")} in the loop`;
  return [`${counted(count, "attempt")} in ${span}`, cost];
}

export function heading({ title, prompt, stop, calls, failures, spent }: Timeline, open: boolean): Child[] {
  const badge = stop && html("span", { class: open ? "badge open" : "badge" }, open ? "STOP" : "Stop closed");
  const top = html("div", { class: "bar" }, html("h1", {}, title), badge);
  const asked = prompt && html("p", { class: "soft" }, `Asked: “${prompt}”`);
  const cost = costOf(spent).join(", ");
  const total = cost && html("p", { class: "soft" }, `The whole session has spent ${cost}.`);
  if (!stop) return [top, asked, html("p", {}, `${counted(calls, "call")}, of which ${failures} failed.`), total];
  const facts = [dateText(stop.at), ...factsOf(stop)];
  const card = html(
    "div",
    { class: open ? "card open" : "card" },
    html("p", { class: "lead" }, `${stop.text.charAt(0).toUpperCase()}${stop.text.slice(1)}.`),
    html("p", { class: "soft" }, `${facts.join(" · ")}. The rule “${stop.reason}” stops an agent when ${stop.rule}.`),
    open && stop.offer && html("p", {}, stop.offer),
    stop.ending && html("p", {}, stop.ending),
  );
  return [top, asked, card, total];
}

function cellsOf({ at, kind, title, detail }: Mark): HTMLElement[] {
  const isCall = kind === "call" || kind === "failure";
  return [
    cell("soft tight", timeText(at)),
    cell("", isCall ? html("code", {}, title) : title),
    cell(kind === "failure" ? "error" : "soft", detail),
  ];
}

/** What led to the stop, with the hints between; or, without a stop, the latest failures. */
export function attempts({ marks, stop }: Timeline): Child[] {
  const isAttempt = ({ attempt }: Mark): boolean => attempt !== undefined;
  const loop = marks.slice(marks.findIndex(isAttempt), marks.findLastIndex(isAttempt) + 1);
  const shown = stop
    ? loop.filter((mark) => isAttempt(mark) || mark.kind === "hint")
    : marks.filter(({ kind }) => kind === "failure").slice(-MAX_FAILURES);
  if (shown.length === 0) return [];
  const rows = shown.map((mark) => {
    if (mark.kind !== "hint") return html("tr", {}, stop && cell("tight", `${mark.attempt ?? ""}`), ...cellsOf(mark));
    const advice = mark.advice ?? mark.detail;
    const said = html("td", { colspan: 2, class: "soft" }, html("strong", {}, `${mark.title}: `), advice);
    return html("tr", { class: "told" }, cell(""), cell(""), said);
  });
  const name = stop ? "Attempts" : "Latest failures";
  const columns = [...(stop ? ["#"] : []), "Time", "Call", stop?.reason === "cycle" ? "Outcome" : "Error"];
  return [html("h2", {}, name), table(name, columns, rows)];
}

/** The picture in words. */
export function events({ marks }: Timeline): HTMLElement {
  const rows = marks.map((mark) =>
    html(
      "tr",
      {},
      ...cellsOf(mark.kind === "failure" ? { ...mark, detail: `failed: ${mark.detail}` } : mark),
      cell("number soft", mark.tokens?.toLocaleString("en")),
    ),
  );
  return table("Events", ["Time", "Event", "Outcome", "Tokens"], rows);
}
