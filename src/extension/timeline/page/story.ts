import { isEstimate } from "../../../brake/budget/spend";
import { counted } from "../../../text/counted";
import { amountText, spanText } from "../../../text/figures";
import type { Mark, Timeline } from "../../../features/history/timeline/model";
import { cell, dateText, html, table, timeText, type Child } from "./dom";
import { t } from "../../../text/l10n";

const MAX_FAILURES = 12;

/** Tokens and dollars, as far as any were counted. */
function costOf(spent: Timeline["spent"]): string[] {
  const tokens = spent?.tokens ? [amountText("tokens", spent.tokens)] : [];
  if (!spent?.dollars) return tokens;
  const amount = amountText("dollars", spent.dollars);
  return [...tokens, isEstimate(spent) ? t("about {amount}", { amount }) : amount];
}

function factsOf({ turn, count, at, since, tokens }: NonNullable<Timeline["stop"]>): string[] {
  const span = spanText(at - since);
  if (turn)
    return [
      [t("this turn: {calls} in {span}", { calls: counted(turn.calls, "call"), span }), ...costOf(turn)].join(t(", ")),
    ];
  const cost =
    tokens === undefined ? t("tokens unknown") : t("{tokens} in the loop", { tokens: counted(tokens, "token") });
  return [t("{attempts} in {span}", { attempts: counted(count, "attempt"), span }), cost];
}

export function heading({ title, prompt, stop, calls, failures, spent }: Timeline, open: boolean): Child[] {
  const badge = stop && html("span", { class: open ? "badge open" : "badge" }, open ? "STOP" : t("Stop closed"));
  const top = html("div", { class: "bar" }, html("h1", {}, title), badge);
  const asked = prompt && html("p", { class: "soft" }, t("Asked: “{prompt}”", { prompt }));
  const cost = costOf(spent).join(t(", "));
  const total = cost && html("p", { class: "soft" }, t("The whole session has spent {cost}.", { cost }));
  const tally = t("{calls}, of which {count} failed.", { calls: counted(calls, "call"), count: failures });
  if (!stop) return [top, asked, html("p", {}, tally), total];
  const facts = [dateText(stop.at), ...factsOf(stop)].join(" · ");
  const card = html(
    "div",
    { class: open ? "card open" : "card" },
    html("p", { class: "lead" }, t("{what}.", { what: stop.text })),
    html(
      "p",
      { class: "soft" },
      t("{facts}. The rule “{reason}” stops an agent when {rule}.", { facts, reason: stop.reason, rule: stop.rule }),
    ),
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
    const said = html(
      "td",
      { colspan: 2, class: "soft" },
      html("strong", {}, t("{label}:", { label: mark.title })),
      " ",
      advice,
    );
    return html("tr", { class: "told" }, cell(""), cell(""), said);
  });
  const name = stop ? t("Attempts") : t("Latest failures");
  const columns = [...(stop ? ["#"] : []), t("Time"), t("Call"), stop?.reason === "cycle" ? t("Outcome") : t("Error")];
  return [html("h2", {}, name), table(name, columns, rows)];
}

/** The picture in words. */
export function events({ marks }: Timeline): HTMLElement {
  const rows = marks.map((mark) =>
    html(
      "tr",
      {},
      ...cellsOf(mark.kind === "failure" ? { ...mark, detail: t("failed: {error}", { error: mark.detail }) } : mark),
      cell("number soft", mark.tokens?.toLocaleString("en")),
    ),
  );
  return table(t("Events"), [t("Time"), t("Event"), t("Outcome"), t("Tokens")], rows);
}
