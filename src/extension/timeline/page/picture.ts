import { counted } from "../../../text/counted";
import { shortNumber, spanText } from "../../../text/figures";
import type { Mark } from "../../../features/history/timeline/model";
import { html, svg, timeText, type Child } from "./dom";
import { t } from "../../../text/l10n";

interface Placed extends Mark {
  x: number;
  /** The length of the silence before it, where that is drawn shorter than it was. */
  gap: number;
}

const [LEFT, RIGHT, TOP] = [68, 22, 24];
const TOKENS_HEIGHT = 84;
const LANE_HEIGHT = 23;
const LANES = ["call", "failure", "hint", "user"] as const;
/** A lunch break drawn to scale would squeeze the loop into a few pixels. */
const LONGEST_GAP_MS = 120_000;
const DRAWN_GAP_MS = 30_000;

function place(marks: Mark[], width: number): Placed[] {
  let elapsed = 0;
  const spread = marks.map((mark, i) => {
    const gap = Math.max(0, mark.at - (marks[i - 1] ?? mark).at);
    elapsed += gap > LONGEST_GAP_MS ? DRAWN_GAP_MS : gap;
    return { ...mark, x: elapsed, gap: gap > LONGEST_GAP_MS ? gap : 0 };
  });
  const [start, room] = [LEFT + 12, width - LEFT - RIGHT - 12];
  return spread.map((mark) => ({ ...mark, x: Math.round(start + room * (elapsed > 0 ? mark.x / elapsed : 0.5)) }));
}

/** Those that are far enough apart to bear a label each. */
function spaced(marks: Placed[], room: number): Placed[] {
  let last = -Infinity;
  return marks.filter(({ x }) => x - last >= room && Number.isFinite((last = x)));
}

function label(x: number, y: number, anchor: string, text: string, style = ""): SVGElement {
  return svg("text", { x, y, "text-anchor": anchor, class: style }, text);
}

function tokensArea(marks: Placed[], width: number): Child[] {
  const points = marks.flatMap(({ x, tokens }) => (tokens === undefined ? [] : { x, tokens }));
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return [];
  const [most, floor] = [Math.max(1, ...points.map(({ tokens }) => tokens)), TOP + TOKENS_HEIGHT];
  const rises = points.map(({ x, tokens }) => `H${x}V${(floor - (TOKENS_HEIGHT * tokens) / most).toFixed(1)}`);
  const line = `M${first.x} ${floor}${rises.join("")}`;
  return [
    svg("path", { class: "grid", d: `M${LEFT} ${TOP}H${width}M${LEFT} ${floor}H${width}` }),
    label(LEFT - 8, TOP + 4, "end", shortNumber(most)),
    label(LEFT - 8, TOP + TOKENS_HEIGHT / 2 + 4, "end", t("Tokens")),
    label(LEFT - 8, floor + 2, "end", "0"),
    svg("path", { class: "tokens-area", d: `${line}V${floor}Z` }),
    svg("path", { class: "tokens-line", d: line }),
  ];
}

/** Each kind has a shape of its own, so that none is told by its colour alone. */
function shapeOf({ kind, x, at, title, detail }: Placed, y: number): SVGElement {
  const outline = {
    call: "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    failure: "m-4-4l8 8m0-8l-8 8",
    hint: "m0-5l5.5 10h-11z",
    user: "m0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z",
    stop: "",
  }[kind];
  const tip = svg("title", {}, `${timeText(at)}  ${title}\n${detail}`);
  return svg("path", { class: `mark ${kind}`, d: `M${x} ${y}${outline}` }, tip);
}

function lanes(marks: Placed[], top: number, width: number): Child[] {
  const names = { call: t("Calls"), failure: t("Failures"), hint: t("Hints"), user: t("You") };
  return LANES.flatMap((kind, i) => {
    const y = top + LANE_HEIGHT * (i + 0.5);
    const own = marks.filter((mark) => mark.kind === kind);
    const tagged = own.filter(({ tag, x }, n) => tag && x - (own[n - 1]?.x ?? 0) > 30);
    return [
      label(LEFT - 8, y + 4, "end", names[kind]),
      svg("path", { class: "grid", d: `M${LEFT} ${y}H${width}` }),
      ...own.map((mark) => shapeOf(mark, y)),
      ...tagged.map(({ x, tag = "" }) => label(x - 8, y + 4, "end", tag, "tag")),
    ];
  });
}

function summary(marks: Mark[]): string {
  const count = (...kinds: string[]): number => marks.filter(({ kind }) => kinds.includes(kind)).length;
  const tokens = marks.findLast((mark) => mark.tokens !== undefined)?.tokens;
  return t("{calls} over {span}, {failures}, {hints}, {stops}, {tokens}", {
    calls: counted(count("call", "failure"), "call"),
    span: spanText((marks.at(-1)?.at ?? 0) - (marks[0]?.at ?? 0)),
    failures: counted(count("failure"), "failure"),
    hints: counted(count("hint"), "hint"),
    stops: counted(count("stop"), "stop"),
    tokens: tokens === undefined ? t("tokens unknown") : counted(tokens, "token"),
  });
}

/** Calls, failures, hints and stops over time, under the tokens that they took. `calls` is the session's total. */
export function picture(all: Mark[], calls: number, width: number): Child[] {
  if (all.length === 0) return [html("p", { class: "soft" }, t("Nothing has been recorded yet."))];
  const marks = place(all, width);
  const tokens = tokensArea(marks, width);
  const lanesTop = tokens.length > 0 ? TOP + TOKENS_HEIGHT + 6 : TOP;
  const bottom = lanesTop + LANES.length * LANE_HEIGHT;
  const attempts = marks.filter(({ attempt }) => attempt !== undefined);
  const [from = 0, to = 0] = [attempts[0]?.x, attempts.at(-1)?.x];
  const stops = marks.filter(({ kind }) => kind === "stop");
  const gaps = marks.flatMap((mark, i) => (mark.gap ? { ...mark, x: (mark.x + (marks[i - 1] ?? mark).x) / 2 } : []));
  const clear = ({ x }: Placed): boolean => [...stops, ...attempts.slice(0, 1)].every((s) => Math.abs(s.x - x) > 70);
  const drawing = svg(
    "svg",
    { width, height: bottom + 22, role: "img", "aria-label": t("Timeline of {summary}", { summary: summary(all) }) },
    to > from && svg("rect", { class: "loop", x: from - 8, y: 4, width: to - from + 8, height: bottom - 4 }),
    to - from > 90 && label(from - 2, 17, "start", t("the loop")),
    ...tokens,
    ...gaps.map(({ x }) => svg("path", { class: "gap", d: `M${x} ${TOP}V${bottom}` })),
    ...spaced(gaps.filter(clear), 80).map(({ x, gap }) =>
      label(x, 17, "middle", t("{span} gap", { span: spanText(gap) })),
    ),
    ...stops.map(({ x }) => svg("path", { class: "stop-line", d: `M${x} 20V${bottom}` })),
    ...spaced(stops, 46).flatMap(({ x }) => [
      svg("rect", { class: "stop-sign", x: x - 21, y: 3, width: 42, height: 18, rx: 3 }),
      label(x, 16, "middle", "STOP", "stop-word"),
    ]),
    ...lanes(marks, lanesTop, width),
    ...spaced(marks, 110).flatMap(({ x, at }) => [
      svg("path", { class: "grid", d: `M${x} ${bottom}v5` }),
      label(Math.min(x, width - 26), bottom + 17, "middle", timeText(at)),
    ]),
  );
  const shown = all.filter(({ kind }) => kind === "call" || kind === "failure").length;
  const rest = calls > shown ? ` ${t("In all there are {calls}.", { calls: counted(calls, "call") })}` : "";
  return [drawing, html("figcaption", { class: "soft" }, t("{what}.", { what: summary(all) }), rest)];
}
