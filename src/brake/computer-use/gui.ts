import { excerpt } from "../../text/excerpt";

/** One act of computer use, whatever the agent calls it. */
export interface Gui {
  /** `look` is a screenshot, a list of windows or a wait; `focus` brings a window forward. */
  action: "look" | "focus" | "click" | "type" | "key" | "scroll" | "drag";
  /** Absent when the act goes to the window that was last looked at. */
  app?: string | undefined;
  title?: string | undefined;
  /** The index of the element that it aims at. */
  element?: number | undefined;
  point?: [x: number, y: number] | undefined;
  /** From a screenshot: how far coordinates reach. */
  size?: [width: number, height: number] | undefined;
  /** From a screenshot: the size of the whole accessibility tree. */
  elements?: number | undefined;
  /** From a screenshot: what kind of window it shows, if that matters. */
  surface?: "canvas" | "dialog" | "sign-in" | undefined;
  /** What the act or the window is for, when a terminal could do that, as in "open an app". */
  chore?: string | undefined;
}

export function storedGui(gui: Gui): Gui {
  return { ...gui, app: gui.app && excerpt(gui.app, 60), title: gui.title && excerpt(gui.title, 80) };
}

export function describeGui({ action, app, element, point }: Gui): string {
  const target = element === undefined ? point && `at ${point.join(",")}` : `element ${element}`;
  return [action, target, app && `in ${app}`].filter(Boolean).join(" ");
}
