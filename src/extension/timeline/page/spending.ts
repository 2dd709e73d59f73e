import {
  knownText,
  spentText,
  unwatchedText,
  type Grouping,
  type Spending,
  type UsageRow,
} from "../../../features/usage/model";
import { counted } from "../../../text/counted";
import { amountText } from "../../../text/figures";
import { cell, html, svg, type Child } from "./dom";

const LISTED = 8;
const HEIGHT = 112;
/** Above the highest bar, for the words on the limit's line. */
const LABEL_ROOM = 16;

const MEASURES = ["dollars", "tokens", "calls"] as const;
type Measure = (typeof MEASURES)[number];

/** Bars must be comparable, so they show the best of these that no row lacks altogether. */
function measureOf(rows: UsageRow[]): Measure {
  if (rows.every(({ allDollars, dollars }) => allDollars && dollars > 0)) return "dollars";
  return rows.every(({ tokens }) => tokens > 0) ? "tokens" : "calls";
}

function dayText(day: string): string {
  return new Date(`${day}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
}

function limitLine(text: string, y: number): Child[] {
  return [
    svg("line", { class: "limit", x1: 0, x2: "100%", y1: y, y2: y }),
    svg("text", { class: "limit", x: 0, y: y - 4 }, `Your limit: ${text} a day`),
  ];
}

function byDay({ days, limits, rows: { day: rows } }: Spending): Child {
  // The bars are in the unit of the day's limit, so that they can be held against it.
  const limited = MEASURES.find((unit) => limits[unit] !== undefined && rows.some((row) => row[unit] > 0));
  const measure = limited ?? measureOf(rows);
  const limit = limits[measure];
  const most = Math.max(...rows.map((row) => row[measure]));
  const heightOf = (amount: number): number => ((HEIGHT - LABEL_ROOM) * amount) / Math.max(most, limit ?? 0);
  const line = limit === undefined ? [] : limitLine(amountText(measure, limit), HEIGHT - heightOf(limit));
  const bars = rows.map((row) => {
    const height = Math.max(1, heightOf(row[measure]));
    const slot = 100 / days.length;
    const box = { x: `${(days.indexOf(row.key) + 0.1) * slot}%`, width: `${0.8 * slot}%`, y: HEIGHT - height, height };
    const said = `${dayText(row.key)}: ${spentText(row)}`;
    return svg("rect", { ...box, rx: 2, role: "img", "aria-label": said }, svg("title", {}, said));
  });
  return html(
    "figure",
    { class: "days" },
    html("h3", {}, "By day ", html("span", { class: "soft" }, `(the highest is ${amountText(measure, most)})`)),
    svg("svg", { width: "100%", height: HEIGHT, role: "group", "aria-label": "Spend by day" }, ...bars, ...line),
    html("figcaption", { class: "soft" }, html("span", {}, dayText(days[0] ?? "")), html("span", {}, "today")),
  );
}

function ranking(by: Grouping, all: UsageRow[]): Child {
  if (all.length === 0) return undefined;
  const measure = measureOf(all);
  const rows = all.toSorted((a, b) => b[measure] - a[measure]).slice(0, LISTED);
  const most = rows[0]?.[measure] ?? 1;
  const lines = rows.map((row) => {
    const bar = svg("rect", { width: `${Math.max(2, (100 * row[measure]) / most)}%`, height: 8, rx: 2 });
    const name = by === "project" ? (row.key.split(/[/\\]/).findLast(Boolean) ?? row.key) : row.key;
    return html(
      "tr",
      { title: `${row.key}: ${spentText(row)}` },
      html("th", { scope: "row" }, name),
      cell("share", svg("svg", { width: "100%", height: 8, "aria-hidden": "true" }, bar)),
      cell("number", row.tokens > 0 ? `${knownText(row, "tokens")} tokens` : amountText("calls", row.calls)),
      cell("number", knownText(row, "dollars")),
    );
  });
  const rest = all.length - rows.length;
  return html(
    "div",
    {},
    html("h3", {}, `By ${by}`),
    html("table", { class: "ranking spend", "aria-label": `Spend by ${by}` }, html("tbody", {}, ...lines)),
    rest > 0 && html("p", { class: "soft" }, `And ${rest} more: brake usage --by ${by}`),
  );
}

export function spending(spent: Spending): Child[] {
  const { days, rows, unreadable } = spent;
  const skipped =
    unreadable > 0 &&
    html("p", { class: "error" }, `${counted(unreadable, "file")} of your agents could not be read: see brake usage.`);
  if (rows.day.length === 0) return [skipped];
  const total = rows.day.reduce((sum, row) => ({
    ...sum,
    calls: sum.calls + row.calls,
    tokens: sum.tokens + row.tokens,
    dollars: sum.dollars + row.dollars,
    allTokens: sum.allTokens && row.allTokens,
    allDollars: sum.allDollars && row.allDollars,
    estimated: sum.estimated === true || row.estimated,
  }));
  const unwatched = unwatchedText(rows.day);
  return [
    html("h2", { class: "major" }, "Spend"),
    html(
      "p",
      {},
      `The last ${counted(days.length, "day")}: ${spentText(total)}. `,
      html("span", { class: "soft" }, "Dollars are estimates at list prices."),
    ),
    unwatched && html("p", { class: "soft" }, unwatched),
    skipped,
    byDay(spent),
    ranking("agent", rows.agent),
    ranking("project", rows.project),
    ranking("job", rows.job),
  ];
}
