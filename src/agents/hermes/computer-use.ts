import type { Call } from "../../brake/call";
import type { Gui } from "../../brake/computer-use/gui";
import { asArray, asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";

const COMPUTER_USE = "computer_use";

/** The `cua_browser_*` actions are absent: they drive a page through the browser, not through the screen. */
const ACTIONS = new Map<string, Gui["action"]>([
  ...["capture", "wait", "list_apps", "list_windows"].map((name) => [name, "look"] as const),
  ...["click", "double_click", "right_click", "middle_click"].map((name) => [name, "click"] as const),
  ["focus_app", "focus"],
  ["type", "type"],
  ["set_value", "type"],
  ["key", "key"],
  ["scroll", "scroll"],
  ["drag", "drag"],
]);

const SIGN_IN = /\b(?:sign|log)[ -]?in\b|oauth|\bauthori[sz]e\b|accounts\.google|choose an account|two-factor|2-step/i;
const SYSTEM_APP =
  /^(?:SecurityAgent|UserNotificationCenter|CoreServicesUIAgent|coreautha|System (?:Settings|Preferences)|consent|CredentialUIBroker)|polkit|pinentry|xdg-desktop-portal|gcr-prompter/i;
const DIALOG_TITLE =
  /^(?:Open|Save|Print|Open File|Save As|Save File)\W*$|User Account Control|Authentication Required|Windows Security|would like to|wants to (?:access|use|make)/i;
const DIALOG_ROLE = /^(?:AX)?(?:Sheet|(?:System)?Dialog|Alert|file chooser)$/i;
const CANVAS = /canvas|webgl|drawing ?area/i;
const LAUNCHER = /^(?:Spotlight|Launchpad|Dock|Alfred|Raycast|Start|StartMenuExperienceHost)$/i;
/** Apps in which typing does what a command would. */
const CHORE_APPS: readonly [RegExp, string][] = [
  [/terminal|iterm|konsole|powershell|^(?:cmd|xterm|warp|alacritty|kitty)\b/i, "run that"],
  [
    /^(?:(?:Visual Studio )?Code|Visual Studio|Xcode|Cursor|Sublime|IntelliJ|PyCharm|Android Studio|Zed)\b/i,
    "edit and build code",
  ],
  [/^(?:Finder|(?:File )?Explorer|Files|Nautilus|Dolphin|Thunar)\b/i, "copy and move files"],
  [/GitHub Desktop|Sourcetree|GitKraken/i, "use git"],
  [/^(?:Postman|Insomnia)\b/i, "send that request"],
];
const TYPED_COMMAND =
  /^\s*(?:sudo )?(?:git \w|curl \S|wget \S|(?:npm|pnpm|yarn|cargo|pip3?) (?:i|run|build|test)|make(?: [\w-]+)?\s*$|xcodebuild|open -a |(?:cp|mv) \S+ \S)/;

function choreOf({ action, app = "" }: Gui, args: JsonObject): string | undefined {
  if (action === "key" && /^(?:(?:cmd|command)\+space|(?:win|super|meta)(?:\+r)?)$/i.test(asString(args.keys) ?? ""))
    return "open an app";
  if (action === "type" && TYPED_COMMAND.test(asString(args.text)?.slice(0, 200) ?? "")) return "run that";
  return LAUNCHER.test(app) ? "open an app" : CHORE_APPS.find(([name]) => name.test(app))?.[1];
}

/** Hermes has no word for these, so they are told from the window's name and from what its tree holds. */
function surfaceOf(app: string, title: string, roles: string[], blank: boolean): Gui["surface"] {
  if (SIGN_IN.test(title)) return "sign-in";
  if (SYSTEM_APP.test(app) || DIALOG_TITLE.test(title) || roles.some((role) => DIALOG_ROLE.test(role))) return "dialog";
  return blank || CANVAS.test(title) || roles.some((role) => CANVAS.test(role)) ? "canvas" : undefined;
}

/** A capture with an image keeps its numbers in `meta`, and names the window only in its summary. */
function captureOf(result: JsonObject): Partial<Gui> {
  const facts = result._multimodal ? (asObject(result.meta) ?? {}) : result;
  const [width, height] = [asNumber(facts.width), asNumber(facts.height)];
  const listed = Array.isArray(facts.elements) ? facts.elements.length : undefined;
  const elements = asNumber(facts.total_elements) ?? asNumber(facts.elements) ?? listed;
  if (width === undefined && elements === undefined) return {};
  const summary = (asString(result.text_summary) ?? asString(result.summary) ?? "").slice(0, 8000);
  const heading = /^capture mode=\w+ \d+x\d+(?: app=(.*?))?(?: window=['"](.*)['"])?$/m.exec(summary);
  const app = asString(result.app) ?? heading?.[1];
  const title = asString(result.window_title) ?? heading?.[2];
  const roles = [
    ...asArray(result.elements).flatMap((element) => asString(asObject(element)?.role) ?? []),
    ...[...summary.matchAll(/^ *#\d+ (\w+)/gm)].map(([, role = ""]) => role),
  ];
  // With a scale, coordinates are the desktop's, and the scale is an estimate.
  const scale = asNumber(facts.bounds_scale);
  const reach = scale === undefined ? 1 : scale * 1.05;
  const size: Gui["size"] = width && height ? [Math.ceil(width * reach), Math.ceil(height * reach)] : undefined;
  const blank = elements === 0 && size !== undefined && facts.mode !== "vision";
  return {
    ...(app && { app }),
    ...(title && { title }),
    size,
    elements: elements ?? 0,
    surface: surfaceOf(app ?? "", title ?? "", roles, blank),
  };
}

/** Hermes' general test for failure overlooks `ok: false`, and an act that had no effect. */
function errorOf(result: JsonObject): string | undefined {
  const outcome = asObject(result.action_result) ?? result;
  const message = asString(outcome.error) ?? asString(outcome.message) ?? asString(outcome.code);
  if (outcome.ok === false || Boolean(outcome.error)) return message ?? "the action failed";
  return outcome.effect === "suspected_noop" ? "the action had no effect" : undefined;
}

/** A `computer_use` call in our words. Before it has run there is no result. With an `error`, it failed. */
export function computerUseOf(args: unknown, result?: unknown): { gui: Gui | undefined; error: string | undefined } {
  const fields = asObject(args) ?? {};
  const outcome = asObject(typeof result === "string" ? parseJson(result) : result) ?? {};
  const action = ACTIONS.get(asString(fields.action)?.trim().toLowerCase() ?? "");
  if (!action) return { gui: undefined, error: errorOf(outcome) };
  const [x, y] = asArray(fields.coordinate).map(asNumber);
  const element = asNumber(fields.element);
  const app = asString(fields.app);
  const gui: Gui = {
    action,
    app,
    element,
    point: element === undefined && x !== undefined && y !== undefined ? [x, y] : undefined,
    surface: app !== undefined && SYSTEM_APP.test(app) ? "dialog" : undefined,
    ...captureOf(outcome),
  };
  return { gui: { ...gui, chore: choreOf(gui, fields) }, error: errorOf(outcome) };
}

/** The call with its `gui` and its true outcome, if it is computer use. */
export function withGui<Known extends Pick<Call, "name">>(call: Known, args: unknown, result?: unknown): Known {
  if (call.name !== COMPUTER_USE) return call;
  const { gui, error } = computerUseOf(args, result);
  return error === undefined ? { ...call, gui } : { ...call, gui, ok: false, output: error };
}
