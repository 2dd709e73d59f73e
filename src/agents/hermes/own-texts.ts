import { spawnSync } from "node:child_process";
import { readText, readWritten } from "../../system/files";
import { asString, type JsonObject } from "../../system/json";

// What a user has set up for Hermes to tell the model, and Hermes ignores. `connect` finds it, and says so.

const SCRIPT_TIMEOUT_MS = 5000;

export interface OwnTexts {
  /** A Markdown file named by `prefill_messages_file`, which Hermes reads only as JSON. */
  prefill?: string | undefined;
  /** Their own `hooks/session-start.sh`, which Hermes never runs. */
  script?: string | undefined;
}

export function prefillText(plugin: JsonObject): string[] {
  const file = asString(plugin.prefill);
  const { text = "", flaw } = file ? readWritten(file) : {};
  return file && !flaw ? [text] : [];
}

export function scriptOutput(plugin: JsonObject): string[] {
  const script = asString(plugin.script);
  const source = script && readText(script);
  if (!script || !source) return [];
  const [shell = "bash", ...options] = /^#!\s*(.*\S)/.exec(source)?.[1]?.split(/\s+/) ?? [];
  const ran = spawnSync(shell, [...options, script], {
    encoding: "utf8",
    timeout: SCRIPT_TIMEOUT_MS,
    killSignal: "SIGKILL",
    stdio: ["ignore", "pipe", "ignore"],
  });
  return ran.pid ? [ran.stdout] : [];
}

/** Hermes drops a plugin's standing text if it is any longer. */
export const MAX_STANDING_TEXT = 4000;
