import { inEnglish, t } from "../../text/l10n";
import { quote } from "../../text/quote";
import { presetOf } from "../presets";
import type { Policy } from "../policy";
import type { Step } from "../classify/step";
import type { Hint } from "../verdict";
import { storedGui, type Gui } from "./gui";

type View = Pick<Gui, "app" | "title" | "size" | "surface" | "chore">;

/** A window in which clicks and keys are refused. */
export interface RedFlag extends Pick<Gui, "app" | "title"> {
  rule: "gui-repeat" | "gui-elements" | "gui-off-screen";
  /** The number of failures or of elements, or the point that is off the screen. */
  seen?: string | number;
  /** Version 0.2.0 stored these finished words instead. */
  why?: string;
  until: number;
}

/** What the engine remembers of an agent's computer use. */
export interface Desktop {
  /** The window that was last looked at, where acts go unless they name another. */
  view: View;
  flags: RedFlag[];
  /** The acts that have failed, with one entry per failure. An act's entries are removed when it works. */
  failed: string[];
  /** The advice that has been given, so that none comes twice. */
  advised: string[];
}

const USE_TERMINAL = "Use the terminal instead: a command, a script or the app's API.";

export function newDesktop(): Desktop {
  return { view: {}, flags: [], failed: [], advised: [] };
}

function viewFor({ view }: Desktop, { app, title, surface }: Gui): View {
  const [named, seen] = [app?.toLowerCase() ?? "", view.app?.toLowerCase() ?? ""];
  const same =
    (named === "" || (seen !== "" && (seen.includes(named) || named.includes(seen)))) &&
    (title ?? view.title) === view.title;
  return same ? view : { app, title, surface };
}

function covers(flag: RedFlag, { app, title }: View): boolean {
  const untitled = flag.title === undefined || title === undefined;
  return flag.app?.toLowerCase() === app?.toLowerCase() && (untitled || flag.title === title);
}

/** No terminal can answer a system dialog, sign in through a browser, or drag and drop. */
function isAlwaysAllowed({ action }: Gui, { surface }: View): boolean {
  return !["click", "type", "key"].includes(action) || surface === "dialog" || surface === "sign-in";
}

export function windowOf({ app, title }: Pick<Gui, "app" | "title">): string {
  return [app, title].filter(Boolean).join(": ") || "this window";
}

function flagOf(
  { app, title }: View,
  rule: RedFlag["rule"],
  seen: string | number,
  now: number,
  policy: Policy,
): RedFlag {
  return { app, title, rule, seen, until: now + policy.guiFlagMinutes * 60_000 };
}

function offScreen({ point }: Gui, view: View, now: number, policy: Policy): RedFlag | undefined {
  const [width, height] = view.size ?? [Infinity, Infinity];
  if (!point || (point[0] >= 0 && point[1] >= 0 && point[0] <= width && point[1] <= height)) return undefined;
  return flagOf(view, "gui-off-screen", point.join(","), now, policy);
}

export function standingFlags(desktop: Desktop | undefined, now: number): RedFlag[] {
  return desktop?.flags.filter(({ until }) => until > now) ?? [];
}

export function raise(desktop: Desktop, flag: RedFlag, policy: Policy): void {
  desktop.flags = [...desktop.flags.filter((other) => !covers(other, flag)), flag].slice(-policy.maxEvents);
}

/** The flag that refuses an act which is about to run. It may be a new one, for the caller to `raise`. */
export function refusalOf(desktop: Desktop | undefined, act: Gui, now: number, policy: Policy): RedFlag | undefined {
  const gui = storedGui(act);
  const view = viewFor(desktop ?? newDesktop(), gui);
  if (!presetOf(policy).mayStop || isAlwaysAllowed(gui, view)) return undefined;
  return standingFlags(desktop, now).find((flag) => covers(flag, view)) ?? offScreen(gui, view, now, policy);
}

/** Why a flag was raised, as a sentence without its full stop. */
export function flagCause({ rule, seen, why = "" }: RedFlag): string {
  if (seen === undefined) return why;
  if (rule === "gui-repeat") return t("the same action failed {count} times", { count: seen });
  if (rule === "gui-elements") return t("its accessibility tree has {count} elements", { count: seen });
  return t("the point {point} lies outside the screen", { point: seen });
}

export function flagText(flag: RedFlag, policy: Policy): string {
  const refusal = !presetOf(policy).mayStop
    ? ""
    : ` Clicks and keys there are refused until the user's next prompt or a reset, or for ${policy.guiFlagMinutes} minutes; looking is allowed.`;
  return `[Agent Brake] Red flag in ${quote(windowOf(flag))}: ${inEnglish(() => flagCause(flag))}. ${USE_TERMINAL}${refusal}`;
}

function newFlag(desktop: Desktop, step: Step, gui: Gui, view: View, policy: Policy): RedFlag | undefined {
  const act = `${windowOf(view)} ${step.callHash}`;
  desktop.failed = step.failure
    ? [...desktop.failed, act].slice(-Math.max(policy.maxEvents, policy.guiLimit))
    : desktop.failed.filter((other) => other !== act);
  const failures = desktop.failed.filter((other) => other === act).length;
  if (!isAlwaysAllowed(gui, view)) {
    const flag =
      failures >= policy.guiLimit
        ? flagOf(view, "gui-repeat", failures, step.at, policy)
        : offScreen(gui, view, step.at, policy);
    if (flag) return flag;
  }
  const shown = desktop.view;
  if ((gui.elements ?? 0) <= policy.maxElements || shown.surface === "dialog" || shown.surface === "sign-in")
    return undefined;
  return flagOf(shown, "gui-elements", gui.elements ?? 0, step.at, policy);
}

function adviceOf(gui: Gui, target: View, shown: View): [rule: string, text: string] | undefined {
  const chore = gui.chore ?? target.chore;
  if (chore !== undefined && !isAlwaysAllowed(gui, target))
    return ["terminal-first", `Terminal first: a command can ${chore} faster and more surely than clicks and keys.`];
  if (gui.surface !== "canvas") return undefined;
  return [
    "gui-canvas",
    `${quote(windowOf(shown))} looks like a canvas or WebGL surface, where clicks are guesses. ${USE_TERMINAL}`,
  ];
}

/** Records an act that has run, and returns a hint for the agent if one is due. */
export function watchGui(desktop: Desktop, step: Step, gui: Gui, policy: Policy): Hint | undefined {
  const target = viewFor(desktop, gui);
  if (gui.elements !== undefined)
    desktop.view = { app: gui.app, title: gui.title, size: gui.size, surface: gui.surface, chore: gui.chore };
  else if (gui.action === "focus" && !step.failure) desktop.view = target;
  desktop.flags = standingFlags(desktop, step.at);
  const hint = { level: 1, action: step.action, count: 1 } as const;

  const flag = newFlag(desktop, step, gui, target, policy);
  if (flag && !desktop.flags.some((other) => covers(other, flag))) {
    raise(desktop, flag, policy);
    desktop.failed = [];
    return {
      ...hint,
      rule: flag.rule,
      count: flag.rule === "gui-repeat" ? policy.guiLimit : 1,
      text: flagText(flag, policy),
    };
  }
  const [rule, text] = adviceOf(gui, target, desktop.view) ?? [];
  if (rule === undefined || text === undefined || desktop.advised.includes(text)) return undefined;
  desktop.advised = [...desktop.advised, text].slice(-policy.maxEvents);
  return { ...hint, rule, text: `[Agent Brake] ${text}` };
}
