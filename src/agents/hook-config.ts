import { isDeepStrictEqual } from "node:util";
import { findNodeAtLocation, type JSONPath } from "jsonc-parser";
import type { Home } from "../store/home";
import { asArray, asObject, asString, type JsonObject } from "../store/json";
import { lineAt, parseObject } from "../store/jsonc";
import { launcherFile, shellQuote } from "../store/launcher";
import { UserError } from "../store/user-error";
import { readJsonObject, setJson } from "./json-edit";

// The `hooks` object that Claude Code, Codex and Gemini CLI share: event, then groups, then handlers.

export type Handler = JsonObject & { type: "command"; command: string };

const OUR_COMMAND = /[/\\]bin[/\\]brake(?:\.cmd)?["']? hook \w+/;

/** It exits 0 even when the launcher is gone, since an agent may take any other status for a refusal. */
export function hookCommand(home: Home, agent: string, gate = false, platform = process.platform): string {
  const launcher = launcherFile(home, platform);
  const program = platform === "win32" ? `"${launcher.replaceAll("\\", "/")}"` : shellQuote(launcher);
  return `${program} hook ${agent}${gate ? " --gate" : ""} || exit 0`;
}

/** How an agent runs a hook's command line. */
export function throughShell(command: string): string[] {
  return process.platform === "win32" ? ["cmd.exe", "/d", "/c", command] : ["/bin/sh", "-c", command];
}

interface Installed {
  event: string;
  handler: JsonObject;
  path: JSONPath;
  /** The path to remove it by: its group's, if it is alone there. */
  removal: JSONPath;
}

export function installedHooks(file: string, text: string | undefined): Installed[] {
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
    `${file}:${lineAt(text, node.offset)}: "${path.join(".")}" is not an ${type}; it was left as it is`,
  );
}

/** One handler of ours for each event. One that is there keeps its place, since Codex approves hooks by position. */
export function withHooks(file: string, text: string | undefined, handlers: Record<string, Handler>): string {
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
export function withoutHooks(file: string, text: string, original: string | undefined): string {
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
