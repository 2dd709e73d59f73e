import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { asNumber, asObject, valueAt, type JsonObject } from "../../system/json";
import type { HookFile } from "../kit/hook-file";
import { tryToml } from "./config";

// Codex runs a hook only once the user has approved it, and notes that in config.toml. Only `brake run` gives an
// approval, for our own hooks and for as long as it runs.

const DEFAULT_TIMEOUT = 600;

export interface Approval {
  event: string;
  /** Under `hooks.state`: the file, by each name that Codex may know it by, the event and the position. */
  keys: string[];
  hash: string;
}

/** `files` are the names of the file that lists the handler, and `place` is its group and its position in that. */
export function approvalOf(event: string, handler: JsonObject, files: string[], place = "0:0"): Approval {
  const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
  const { command, statusMessage, timeout, type } = handler;
  // What Codex hashes: this JSON, with its keys in order.
  const identity = {
    event_name: name,
    hooks: [{ async: false, command, statusMessage, timeout: asNumber(timeout) ?? DEFAULT_TIMEOUT, type }],
  };
  return {
    event,
    keys: files.map((file) => [file, name, place].join(":")),
    hash: `sha256:${createHash("sha256").update(JSON.stringify(identity)).digest("hex")}`,
  };
}

export function approvalsFor(hooks: HookFile): Approval[] {
  return hooks.installed().map(({ event, handler, path: [, , group, , position] }) => {
    const files = [hooks.file, join(realpathSync(dirname(hooks.file)), basename(hooks.file))];
    return approvalOf(event, handler, files, [group, position].join(":"));
  });
}

export function stateOf({ keys, hash }: Approval, config: JsonObject): "approved" | "unapproved" | "disabled" {
  const states = keys.map((key) => asObject(valueAt(config, "hooks", "state", key)) ?? {});
  if (states.some(({ enabled }) => enabled === false)) return "disabled";
  return states.some(({ trusted_hash: trusted }) => trusted === hash) ? "approved" : "unapproved";
}

/** Without the tables in which Codex noted these approvals. */
export function withoutApprovals(text: string, approvals: Approval[]): string {
  const keys = approvals.flatMap((approval) => approval.keys);
  const table = /(?:^\r?\n)?^\[hooks\.state\..*\r?\n(?:(?:trusted_hash|enabled) = .*(?:\r?\n|$))*/gm;
  const isOurs = (section: string): boolean => keys.some((key) => valueAt(tryToml(section), "hooks", "state", key));
  const rest = text.replace(table, (section) => (isOurs(section) ? "" : section));
  if (rest === text || !tryToml(rest)) return text;
  const emptied = Object.keys(asObject(valueAt(tryToml(rest), "hooks", "state")) ?? {}).length === 0;
  return emptied ? rest.replace(/(?:^\r?\n)?^\[hooks\.state\]\r?\n/m, "") : rest;
}
