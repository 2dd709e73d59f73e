import { isDeepStrictEqual } from "node:util";
import { findNodeAtLocation, type JSONPath } from "jsonc-parser";
import type { Home } from "../../store/settings/home";
import { asArray, asObject, asString, type JsonObject } from "../../system/json";
import { lineAt, parseObject } from "../../system/jsonc";
import { UserError } from "../../system/user-error";
import { needsConnecting, type Diagnosis } from "../connector";
import { isSameLine } from "./hook-line";
import { readJsonObject, setJson } from "./json-edit";
import { changeUserFile, readUserFile, restoreUserFile } from "./user-files";
import { t } from "../../text/l10n";

// The `hooks` object that Claude Code and the agents modelled on it share: event, then groups, then handlers.

export type Handler = JsonObject & { type: "command"; command: string };

const OUR_COMMAND = /[/\\]bin[/\\]brake(?:\.cmd)?["']? hook \w+/;

interface Installed {
  event: string;
  handler: JsonObject;
  path: JSONPath;
  /** The path to remove it by: its group's, if it is alone there. */
  removal: JSONPath;
}

function installedHooks(file: string, text: string | undefined): Installed[] {
  return Object.entries(asObject(readJsonObject(file, text).hooks) ?? {}).flatMap(([event, groups]) =>
    asArray(groups).flatMap((group, g) =>
      asArray(asObject(group)?.hooks).flatMap((value, h, handlers) => {
        const handler = asObject(value);
        if (!handler || !OUR_COMMAND.test(asString(handler.command) ?? "")) return [];
        const path = ["hooks", event, g, "hooks", h];
        return [{ event, handler, path, removal: handlers.length === 1 ? path.slice(0, 3) : path }];
      }),
    ),
  );
}

function requireType(file: string, text: string, path: JSONPath, type: "object" | "array"): void {
  const { root } = parseObject(text);
  const node = root && findNodeAtLocation(root, path);
  if (!node || node.type === type) return;
  throw new UserError(
    t('{file}:{line}: "{path}" is not an {type}; it was left as it is', {
      file,
      line: lineAt(text, node.offset),
      path: path.join("."),
      type,
    }),
  );
}

/** One handler of ours for each event. One that is there keeps its place, since Codex approves hooks by position. */
function withHooks(file: string, text: string | undefined, handlers: Record<string, Handler>): string {
  let edited = text ?? "";
  requireType(file, edited, ["hooks"], "object");
  for (const [event, handler] of Object.entries(handlers)) {
    requireType(file, edited, ["hooks", event], "array");
    const present = installedHooks(file, edited).find((installed) => installed.event === event);
    if (!present) edited = setJson(edited, ["hooks", event, -1], { hooks: [handler] });
    else if (!isDeepStrictEqual({ ...present.handler }, handler)) edited = setJson(edited, present.path, handler);
  }
  return edited;
}

/** Without our handlers, nor the containers that we added for them. */
function withoutHooks(file: string, text: string, original: string | undefined): string {
  const ours = installedHooks(file, text);
  if (ours.length === 0) return text;
  const hooksIn = (source: string | undefined): JsonObject | undefined => asObject(readJsonObject(file, source).hooks);
  const before = hooksIn(original);
  let edited = ours.reduceRight((rest, { removal }) => setJson(rest, removal, undefined), text);
  for (const { event } of ours) {
    const emptied = asArray(hooksIn(edited)?.[event]).length === 0;
    if (emptied && !isDeepStrictEqual(before?.[event], [])) edited = setJson(edited, ["hooks", event], undefined);
  }
  const unused = Object.keys(hooksIn(edited) ?? {}).length === 0 && !before;
  return unused ? setJson(edited, ["hooks"], undefined) : edited;
}

/** An agent's JSON settings file, and the handlers that we want in it. */
export class HookFile {
  constructor(
    private readonly home: Home,
    private readonly agent: string,
    readonly file: string,
    readonly handlers: Record<string, Handler>,
  ) {}

  installed(): Installed[] {
    return installedHooks(this.file, readUserFile(this.file));
  }

  isInstalled(): boolean {
    return this.installed().length > 0;
  }

  /** Returns what to tell the user. */
  install(): string[] {
    const backup = changeUserFile(this.home, this.file, (text) => withHooks(this.file, text, this.handlers));
    return [
      t("The hooks are in {file}.", { file: this.file }),
      ...(backup ? [t("Its backup is {backup}.", { backup })] : []),
    ];
  }

  uninstall(): string[] {
    restoreUserFile(this.home, this.file, (text, original) => withoutHooks(this.file, text, original));
    return [];
  }

  /** The events for which our hook is installed, and still as we wrote it. */
  asWritten(): string[] {
    const installed = this.installed();
    return Object.entries(this.handlers).flatMap(([event, { command, shell, timeout }]) => {
      const ours = installed.filter((hook) => hook.event === event);
      const isSame = ({ handler }: Installed): boolean =>
        isSameLine(this.home, asString(handler.command) ?? "", command) &&
        handler.shell === shell &&
        handler.timeout === timeout;
      return ours.length > 0 && ours.every(isSame) ? [event] : [];
    });
  }

  diagnose(): Diagnosis[] {
    const intact = this.asWritten();
    const changed = Object.keys(this.handlers).filter((event) => !intact.includes(event));
    if (changed.length === 0) return [];
    const message = t("In {file}, our hook is missing or changed for {changed}.", {
      file: this.file,
      changed: changed.join(", "),
    });
    return [needsConnecting(this.agent, message)];
  }

  /** The line that is really installed for an event, as the agent would run it. */
  commandFor(event: string): string {
    return asString(this.installed().find((hook) => hook.event === event)?.handler.command) ?? "";
  }
}
