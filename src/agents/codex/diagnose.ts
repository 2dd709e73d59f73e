import { join } from "node:path";
import { readText } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { valueAt, type JsonObject } from "../../system/json";
import type { Diagnosis } from "../connector";
import type { HookFile } from "../kit/hook-file";
import { firstComment } from "../kit/json-edit";
import { hasByteOrderMark, readUserFile } from "../kit/user-files";
import { approvalsFor, stateOf } from "./approval";
import { configFile, tryToml, userConfig } from "./config";
import { neededYield, YIELD_KEY, YIELD_TABLE, yieldTimeIn } from "./yield-time";
import { t } from "../../text/l10n";

const REQUIREMENTS = "/etc/codex/requirements.toml";

function consent(hooks: HookFile, config: JsonObject): Diagnosis[] {
  const approvals = approvalsFor(hooks);
  const eventsThatAre = (state: string): string =>
    approvals.flatMap((approval) => (stateOf(approval, config) === state ? approval.event : [])).join(", ");
  const [unapproved, disabled] = [eventsThatAre("unapproved"), eventsThatAre("disabled")];
  const findings: Diagnosis[] = [];
  if (unapproved) {
    findings.push({
      severity: "problem",
      message: t(
        "Codex skips a hook until you approve it, and `codex exec` does so silently. Not approved yet: {unapproved}.",
        { unapproved },
      ),
      remedy: t("Start codex and trust them on its review screen, or with /hooks."),
    });
  }
  if (disabled) {
    const message = t("Our hooks for {disabled} are switched off in Codex.", { disabled });
    findings.push({ severity: "problem", message, remedy: t("Switch them on with /hooks in Codex.") });
  }
  return findings;
}

function switchedOff(home: Home, cwd: string): Diagnosis[] {
  const files = new Set([configFile(home), join(cwd, ".codex", "config.toml"), REQUIREMENTS]);
  return [...files].flatMap((file): Diagnosis[] => {
    const config = tryToml(readText(file) ?? "");
    const feature = ["hooks", "codex_hooks"].find((name) => valueAt(config, "features", name) === false);
    const managed = file === REQUIREMENTS && config?.allow_managed_hooks_only === true;
    if (!feature && !managed) return [];
    const key = feature ? `features.${feature} = false` : "allow_managed_hooks_only";
    return [
      {
        severity: "problem",
        message: t("{key} in {file} keeps our hooks from running.", { key, file }),
        remedy: t("Remove it."),
      },
    ];
  });
}

function notPlainJson({ file }: HookFile): Diagnosis[] {
  const text = readUserFile(file) ?? "";
  const line = firstComment(text);
  const flaw = hasByteOrderMark(file)
    ? t("{file}:1 has a byte order mark", { file })
    : line && t("{file}:{line} has a comment", { file, line });
  if (!flaw) return [];
  const message = t("{flaw}, and Codex then ignores the whole file, our hooks included.", { flaw });
  return [{ severity: "problem", message, remedy: t("Save it as plain JSON, without comments or a byte order mark.") }];
}

function shortYield(home: Home, config: JsonObject): Diagnosis[] {
  const milliseconds = yieldTimeIn(config) ?? 30_000;
  if (milliseconds >= home.config.holdMinutes * 60_000) return [];
  return [
    {
      severity: "problem",
      message: t("In code mode, a stop holds Codex for only {seconds} s at a time; then its model is asked again.", {
        seconds: Math.round(milliseconds / 1000),
      }),
      remedy: t("In an up-to-date Codex, set {key} = {neededYield} under {table} in {configFile}.", {
        key: YIELD_KEY,
        neededYield: neededYield(home),
        table: YIELD_TABLE,
        configFile: configFile(home),
      }),
    },
  ];
}

function limits(config: JsonObject): Diagnosis[] {
  const daemon: Diagnosis = {
    severity: "note",
    message: t(
      "Interactive Codex runs hooks in one shared daemon, with the PATH of the terminal that started it. Its stops have no Show Terminal.",
    ),
    remedy: t("For that button, start it as: codex --no-daemon"),
  };
  return [
    ...(valueAt(config, "features", "daemon_auto_start") === false ? [] : [daemon]),
    {
      severity: "note",
      message: t(
        "Codex gives its hooks no exit code, so we read that from its transcript. `codex exec --ephemeral` writes none.",
      ),
      remedy: t("Leave out --ephemeral: with it, only a command repeated with the same output is stopped."),
    },
  ];
}

export function diagnoseCodex(home: Home, hooks: HookFile, cwd: string): Diagnosis[] {
  const config = userConfig(home);
  return [
    ...notPlainJson(hooks),
    ...consent(hooks, config),
    ...switchedOff(home, cwd),
    ...shortYield(home, config),
    ...limits(config),
  ];
}
