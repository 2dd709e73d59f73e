import { language } from "../../../text/l10n";

// Elements are built, never parsed from a string, so an agent's text can only ever be a text node.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number>;

function filled<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.flatMap((child) => child || []));
  return element;
}

export function html(tag: keyof HTMLElementTagNameMap, attributes: Attributes, ...children: Child[]): HTMLElement {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** `key` tells which button has the focus again after a redraw. */
export function button(key: string, style: string, press: () => void, ...children: Child[]): HTMLElement {
  const made = html("button", { type: "button", class: style, "data-key": key }, ...children);
  made.addEventListener("click", press);
  return made;
}

/** Each cell gets its column's name, which it shows where the pane is too narrow for a row of headers. */
export function table(label: string, columns: string[], rows: HTMLElement[]): HTMLElement {
  for (const row of rows) for (const [i, name] of columns.entries()) row.children[i]?.setAttribute("data-column", name);
  const isNumber = (column: number): boolean => rows[0]?.children[column]?.classList.contains("number") === true;
  const heads = columns.map((name, i) => html("th", { scope: "col", class: isNumber(i) ? "number" : "" }, name));
  return html(
    "table",
    { "aria-label": label },
    html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...rows),
  );
}

export function cell(style: string, ...children: Child[]): HTMLElement {
  return html("td", { class: style }, ...children);
}

/** A bar for one row of a ranking. */
export function shareCell(amount: number, most: number): HTMLElement {
  const bar = svg("rect", { width: `${Math.max(2, (100 * amount) / most)}%`, height: 8, rx: 2 });
  return cell("share", svg("svg", { width: "100%", height: 8, "aria-hidden": "true" }, bar));
}

export function part(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** Leaves a part alone unless it would look different, as a redraw loses the selection and a screen reader's place. */
export function redraw(id: string, ...children: Child[]): void {
  const element = part(id);
  const fresh = filled(element.cloneNode() as HTMLElement, {}, children);
  if (fresh.isEqualNode(element)) return;
  const focused = element.contains(document.activeElement) ? document.activeElement?.getAttribute("data-key") : null;
  element.replaceChildren(...fresh.childNodes);
  if (focused)
    element.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

export function locale(): string {
  return language() === "en" ? "en-GB" : language();
}

export function timeText(at: number): string {
  return new Date(at).toLocaleTimeString(locale(), { hourCycle: "h23" });
}

export function dateText(at: number): string {
  return new Date(at).toLocaleString(locale(), {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
}
