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
import { cell, html, locale, shareCell, svg, type Child } from "./dom";
import { folderName } from "../../../text/folder-names";
import { t } from "../../../text/l10n";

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
  return new Date(`${day}T12:00`).toLocaleDateString(locale(), { day: "numeric", month: "short" });
}

function limitLine(text: string, y: number): Child[] {
  return [
    svg("line", { class: "limit", x1: 0, x2: "100%", y1: y, y2: y }),
    svg("text", { class: "limit", x: 0, y: y - 4 }, t("Your limit: {amount} a day", { amount: text })),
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
  // A bar's tooltip shows only under the pointer, so the one that has the focus is described here.
  const focused = html("span", { class: "focused", "aria-hidden": "true" });
  const bars = rows.map((row) => {
    const height = Math.max(1, heightOf(row[measure]));
    const slot = 100 / days.length;
    const box = { x: `${(days.indexOf(row.key) + 0.1) * slot}%`, width: `${0.8 * slot}%`, y: HEIGHT - height, height };
    const said = t("{day}: {spent}", { day: dayText(row.key), spent: spentText(row) });
    const control = { tabindex: 0, "data-key": row.key, role: "img", "aria-label": said };
    const bar = svg("rect", { ...box, rx: 2, ...control }, svg("title", {}, said));
    bar.addEventListener("focus", () => focused.replaceChildren(said));
    bar.addEventListener("blur", () => focused.replaceChildren());
    return bar;
  });
  const highest = t("(the highest is {amount})", { amount: amountText(measure, most) });
  return html(
    "figure",
    { class: "days" },
    html("h3", {}, t("By day"), " ", html("span", { class: "soft" }, highest)),
    svg("svg", { width: "100%", height: HEIGHT, role: "group", "aria-label": t("Spend by day") }, ...bars, ...line),
    html(
      "figcaption",
      { class: "soft" },
      html("span", {}, dayText(days[0] ?? "")),
      focused,
      html("span", {}, t("today")),
    ),
  );
}

function ranking(by: Grouping, title: string, all: UsageRow[]): Child {
  if (all.length === 0) return undefined;
  const measure = measureOf(all);
  const rows = all.toSorted((a, b) => b[measure] - a[measure]).slice(0, LISTED);
  const most = rows[0]?.[measure] ?? 1;
  const lines = rows.map((row) => {
    const name =
      by === "project"
        ? folderName(
            row.key,
            all.map(({ key }) => key),
          )
        : row.key;
    return html(
      "tr",
      { title: `${row.key}: ${spentText(row)}` },
      html("th", { scope: "row" }, name),
      shareCell(row[measure], most),
      cell(
        "number",
        row.tokens > 0 ? t("{count} tokens", { count: knownText(row, "tokens") }) : amountText("calls", row.calls),
      ),
      cell("number", knownText(row, "dollars")),
    );
  });
  const rest = all.length - rows.length;
  return html(
    "div",
    {},
    html("h3", {}, title),
    html("table", { class: "ranking spend", "aria-label": title }, html("tbody", {}, ...lines)),
    rest > 0 && html("p", { class: "soft" }, t("And {count} more: brake usage --by {by}", { count: rest, by })),
  );
}

export function spending(spent: Spending): Child[] {
  const { days, rows, unreadable } = spent;
  const skipped =
    unreadable > 0 &&
    html(
      "p",
      { class: "error" },
      t("{files} of your agents could not be read: see brake usage.", { files: counted(unreadable, "file") }),
    );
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
    html("h2", { class: "major" }, t("Spend")),
    html(
      "p",
      {},
      t("The last {days}: {spent}.", { days: counted(days.length, "day"), spent: spentText(total) }),
      " ",
      html("span", { class: "soft" }, t("Dollars are estimates at list prices.")),
    ),
    unwatched && html("p", { class: "soft" }, unwatched),
    skipped,
    byDay(spent),
    ranking("agent", t("By agent"), rows.agent),
    ranking("project", t("By project"), rows.project),
    ranking("job", t("By job"), rows.job),
  ];
}
