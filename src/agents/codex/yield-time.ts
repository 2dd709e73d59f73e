import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { asNumber, valueAt, type JsonObject } from "../../system/json";
import { tryToml } from "./config";

// In code mode, Codex asks the model again once a script has run for 30 seconds, even if a hook holds it. One setting
// lengthens that. It is edited as text, and each line of ours ends in a mark by which it is taken out again.

export const YIELD_KEY = "default_exec_yield_time_ms";
export const YIELD_TABLE = "[features.code_mode]";
const MARK = "# agent-brake";
/** For the command that runs before the hold. */
const SPARE_MINUTES = 5;
const PROBE_TIMEOUT_MS = 10_000;

const OUR_SETTING = new RegExp(`^(?:code_mode\\.)?${YIELD_KEY} = \\d+ ${MARK}(?:\\r?\\n|$)`, "m");
const OUR_HEADER = new RegExp(
  `(?:\\r?\\n)?\\[features\\.code_mode\\] ${MARK}\\r?\\n(?=(?:\\s|#.*(?:\\n|\\r|$))*(?:\\[|$))`,
);
const OUR_REWRITE = new RegExp(`^.* ${MARK}, in place of: `, "m");

export function neededYield(home: Home): number {
  return Math.ceil((home.config.holdMinutes + SPARE_MINUTES) * 60_000);
}

export function yieldTimeIn(config: JsonObject | undefined): number | undefined {
  return asNumber(valueAt(config, "features", "code_mode", YIELD_KEY));
}

export function withoutYieldTime(text: string): string {
  return text.replace(OUR_REWRITE, "").replace(OUR_SETTING, "").replace(OUR_HEADER, "");
}

/** With our setting, unless the user has their own, or the file has no place for it. */
export function withYieldTime(current: string, milliseconds: number): string {
  if (yieldTimeIn(tryToml(current)) === milliseconds) return current;
  const text = withoutYieldTime(current);
  if (yieldTimeIn(tryToml(text)) !== undefined) return current;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const setting = `${YIELD_KEY} = ${milliseconds}`;
  const candidates = [
    `${text}${text && eol}${YIELD_TABLE} ${MARK}${eol}${setting} ${MARK}${eol}`,
    text.replace(/^[ \t]*\[features\.code_mode\].*\r?\n/m, `$&${setting} ${MARK}${eol}`),
    text.replace(/^[ \t]*\[features\].*\r?\n/m, `$&code_mode.${setting} ${MARK}${eol}`),
    text.replace(
      /^([ \t]*(?:features\.)?code_mode)[ \t]*=[ \t]*(true|false)/m,
      `$1 = { enabled = $2, ${setting} } ${MARK}, in place of: $&`,
    ),
  ];
  return candidates.find((candidate) => yieldTimeIn(tryToml(candidate)) === milliseconds) ?? text;
}

/** A release that does not know the setting would refuse to start with it, so the one on PATH is asked first. */
export function rejectsYieldTime(home: Home): boolean {
  const folder = mkdtempSync(join(tmpdir(), "agent-brake-"));
  try {
    writeFileSync(join(folder, "config.toml"), withYieldTime("", neededYield(home)));
    const { status, stderr } = spawnSync("codex features list", {
      shell: true,
      cwd: folder,
      env: { ...home.env, CODEX_HOME: folder },
      encoding: "utf8",
      timeout: PROBE_TIMEOUT_MS,
    });
    return Boolean(status) && /config|code_mode|invalid type/i.test(stderr);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
