import { realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readText, unlessMissing } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { needsConnecting, type Diagnosis } from "../connector";
import { geminiFolder } from "./folder";
import type { HookFile } from "../kit/hook-file";
import { readJsonObject } from "../kit/json-edit";
import { t } from "../../text/l10n";
import { HOOK_NAME } from "../kit/hook-connector";

const DEFAULT_TIMEOUT_MS = 60_000;
const SYSTEM_FOLDERS = ["/etc/gemini-cli", "/Library/Application Support/GeminiCli", "C:\\ProgramData\\gemini-cli"];

function valuesIn(file: string): JsonObject {
  return readJsonObject(file, readText(file));
}

function problem(message: string, remedy: string): Diagnosis {
  return { severity: "problem", message, remedy };
}

function editedHooks(home: Home, hooks: HookFile): Diagnosis[] {
  return hooks.installed().flatMap(({ event, handler }) => {
    const timeout = asNumber(handler.timeout) ?? DEFAULT_TIMEOUT_MS;
    const findings: Diagnosis[] = [];
    if (event.endsWith("Tool") && timeout < home.config.holdMinutes * 60_000) {
      const message = t(
        "Gemini CLI counts timeouts in milliseconds, so our {event} hook can hold a stop for only {count} s.",
        { event, count: timeout / 1000 },
      );
      findings.push(needsConnecting("gemini", message));
    }
    if (event === "BeforeTool" && !asString(handler.command)?.endsWith("exit 0")) {
      const message = t(
        'Our {event} hook no longer ends in "exit 0". Should its program go missing (exit 127), Gemini CLI refuses every tool.',
        { event },
      );
      findings.push(needsConnecting("gemini", message));
    }
    return findings;
  });
}

function switchedOff(files: string[]): Diagnosis[] {
  return files.flatMap((file): Diagnosis[] => {
    const { enabled, disabled } = asObject(valuesIn(file).hooksConfig) ?? {};
    if (enabled === false)
      return [problem(t('"hooksConfig.enabled" is false in {file}, so no hook runs.', { file }), t("Remove it."))];
    if (!asArray(disabled).includes(HOOK_NAME)) return [];
    return [
      problem(
        t('"hooksConfig.disabled" in {file} lists our hooks.', { file }),
        t("In Gemini CLI: /hooks enable {name}", { name: HOOK_NAME }),
      ),
    ];
  });
}

/** Gemini CLI stores its rules in lower case on macOS and Windows. */
function real(folder: string): string {
  const path = join(unlessMissing(() => realpathSync(folder)) ?? folder, "/");
  return process.platform === "darwin" || process.platform === "win32" ? path.toLowerCase() : path;
}

/** The longest rule that covers the folder decides. */
function isTrusted(home: Home, cwd: string, files: string[]): boolean {
  const { GEMINI_CLI_TRUST_WORKSPACE: forced, GEMINI_CLI_TRUSTED_FOLDERS_PATH: rulesFile } = home.env;
  if (forced === "true" || forced === "false") return forced === "true";
  if (files.some((file) => asObject(asObject(valuesIn(file).security)?.folderTrust)?.enabled === false)) return true;
  const [rule] = Object.entries(valuesIn(rulesFile ?? join(geminiFolder(home), "trustedFolders.json")))
    .filter(([path, level]) => real(cwd).startsWith(real(level === "TRUST_PARENT" ? dirname(path) : path)))
    .sort(([a], [b]) => b.length - a.length);
  return rule !== undefined && rule[1] !== "DO_NOT_TRUST";
}

export function diagnoseGemini(home: Home, hooks: HookFile, cwd: string): Diagnosis[] {
  const own = [hooks.file, ...SYSTEM_FOLDERS.map((folder) => join(folder, "settings.json"))];
  const untrusted: Diagnosis = {
    severity: "note",
    message: t("Gemini CLI has not been told to trust {cwd}, and runs no hook at all in an untrusted folder.", { cwd }),
    remedy: t("Accept its trust question when it starts in that folder, or use /permissions there."),
  };
  return [
    ...editedHooks(home, hooks),
    ...switchedOff([...new Set([...own, resolve(cwd, ".gemini", "settings.json")])]),
    ...(isTrusted(home, cwd, own) ? [] : [untrusted]),
  ];
}
