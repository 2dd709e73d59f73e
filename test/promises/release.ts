import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fingerprint } from "../../src/text/fingerprint";
import { ROOT } from "../support/sandbox";

const RECORDED_HOME = "/tmp/recorded-home";

/** The agents' settings before they were connected, laid out so that only a backup can bring their bytes back. */
export const USER_FILES = {
  ".claude/settings.json": '\uFEFF{"model":   "opus"}\r\n',
  ".codex/config.toml": '# Mine\nmodel = "mine"',
  ".gemini/settings.json": '{ "theme": "dark" }',
  ".hermes/config.yaml": "model: mine # Mine\n",
};

/**
 * `home.json` has the files that a release stored in a scratch home, and what it then showed of them. `surface.json` has
 * its commands, flags, JSON fields and settings. Both were written by that release, and are never written again.
 */
export function recorded(release, name) {
  return JSON.parse(readFileSync(join(ROOT, `test/fixtures/release-${release}`, name), "utf8"));
}

/** Lays out the recorded home as if it had been written here and just now. */
export function unpackHome(release, sandbox) {
  const { at, files } = recorded(release, "home.json");
  const age = Date.now() - at;
  const moved = (text) => text.replaceAll(RECORDED_HOME, sandbox.home);
  // A receipt knows its file by the fingerprints of its path and of its text, both of which move.
  const known = Object.entries(files).flatMap(([file, text]) => [join(RECORDED_HOME, file), text]);
  const prints = new Map(known.map((text) => [fingerprint(text), fingerprint(moved(text))]));
  const here = (text) =>
    moved(text)
      .replace(/\b[\da-f]{16}\b/g, (print) => prints.get(print) ?? print)
      .replace(/(?<=[:,[ ])\d{13}\b/g, (time) => `${Number(time) + age}`);
  // The ledger has a file for each day.
  const today = new Date().toLocaleDateString("sv");
  const placeOf = (file) => here(file).replace(/(?<=\/usage\/)[\d-]+/, today);
  for (const [file, text] of Object.entries(files))
    sandbox.write(placeOf(file), file.endsWith(".gz") ? Buffer.from(text, "base64") : here(text));
}

export function claudeStep(session, ...calls) {
  const reported = calls.map(([command, output]) => ({
    tool_name: "Bash",
    tool_use_id: randomUUID(),
    tool_input: { command },
    tool_response: output,
  }));
  return { hook_event_name: "PostToolBatch", session_id: session, cwd: "/srv/shop", tool_calls: reported };
}

export function claudeFailure(session, command = "make") {
  return claudeStep(session, [command, `Exit code 2\nerror: ${command} found no linker`]);
}

/** One value, or one on each line. */
export function jsonLines(text) {
  try {
    return [JSON.parse(text)];
  } catch {
    return text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  }
}

/** The path and type of every value, as in `[].stops[].id: string`. */
export function fieldsOf(value, path = "") {
  if (value === null) return [];
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  const inner = Object.entries(value).flatMap(([key, one]) =>
    fieldsOf(one, Array.isArray(value) ? `${path}[]` : `${path}.${key}`),
  );
  return [...new Set(inner)];
}

/** The flags of every command, by the words that name it, as `--help` gives them. */
export function commandsOf(brake, words = []) {
  const afterUsage = brake(...words, "--help").stdout.split("\nOptions:\n")[1];
  const [options, ...groups] = afterUsage.split("\n\n");
  const commands = groups.join("\n");
  const flags = (options.match(/^ {2}-\S+(?: --\S+)?/gm) ?? []).flatMap((line) => line.trim().split(", "));
  const names = (commands.match(/(?<=^ {2})[a-z|]+/gm) ?? [])
    .flatMap((aliases) => aliases.split("|"))
    .filter((name) => name !== "help");
  return Object.assign({ [words.join(" ")]: flags }, ...names.map((name) => commandsOf(brake, [...words, name])));
}
