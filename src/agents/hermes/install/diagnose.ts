import { existsSync } from "node:fs";
import { join } from "node:path";
import { valueAt } from "../../../system/json";
import { readText } from "../../../system/files";
import type { Home } from "../../../store/settings/home";
import { instructionsFile } from "../../../store/settings/instructions-file";
import type { Diagnosis } from "../../connector";
import {
  configFile,
  configOf,
  DISABLED_PLUGINS,
  ENABLED_PLUGINS,
  GRANT_SETTING,
  isListed,
  mayResume,
  PLUGIN,
} from "../config";
import { chosenHome, knownHomes } from "../homes";
import { deadPrefill, installedLauncher, outdatedFiles } from "./plugin-files";
import { isUsersScript, startScript } from "./scripts";
import { MAX_STANDING_TEXT } from "../own-texts";
import { t } from "../../../text/l10n";

const reconnect = (): string => t("Run: brake connect {agent}", { agent: "hermes" });

/** What the user has set up to reach the model, and Hermes ignores without a word. */
export function ignoredTexts(home: Home, hermes: string): Diagnosis[] {
  const connected = installedLauncher(hermes) !== undefined;
  const prefill = deadPrefill(home, hermes);
  const script = startScript(hermes);
  const findings: Diagnosis[] = [];
  if (prefill && !existsSync(prefill)) {
    findings.push({
      severity: "note",
      message: t("prefill_messages_file names {prefill}, which does not exist.", { prefill }),
      remedy: t("Correct or remove that setting."),
    });
  } else if (prefill) {
    const remedy = connected ? t("Our plugin gives its text to the model instead.") : reconnect();
    findings.push({
      severity: "note",
      message: t("Hermes ignores prefill_messages_file, since {prefill} is not a JSON list of messages.", { prefill }),
      remedy,
    });
  }
  if (isUsersScript(script)) {
    const remedy = connected
      ? t("Our plugin runs it at the start of a session, and gives its output to the model.")
      : reconnect();
    findings.push({ severity: "note", message: t("Hermes never runs {script}.", { script }), remedy });
  }
  return findings;
}

function whyInactive(home: Home, hermes: string): string | undefined {
  const config = configOf(hermes);
  if (installedLauncher(hermes) === undefined)
    return t("The profile in {hermes} does not have our plugin.", { hermes });
  if (isListed(config, DISABLED_PLUGINS, PLUGIN))
    return t("Our plugin is disabled: {configFile} has it in plugins.disabled.", { configFile: configFile(hermes) });
  if (!isListed(config, ENABLED_PLUGINS, PLUGIN))
    return t("Our plugin is disabled: {configFile} lacks it in plugins.enabled.", { configFile: configFile(hermes) });
  const outdated = outdatedFiles(home, hermes);
  return outdated.length > 0
    ? t("Our plugin in {hermes} is out of date or damaged: {outdated}.", { hermes, outdated: outdated.join(", ") })
    : undefined;
}

function handedToCodex(hermes: string): Diagnosis[] {
  if (!/^\s*codex_app_server\s*$/i.test(String(valueAt(configOf(hermes), "model", "openai_runtime")))) return [];
  const message = t(
    "{configFile} sets model.openai_runtime to codex_app_server. Hermes then hands an OpenAI model's turns to Codex, and our plugin sees none of their calls.",
    { configFile: configFile(hermes) },
  );
  return [{ severity: "problem", message, remedy: t("Set it to auto.") }];
}

/** Settings of Hermes' under which the plugin works, but does less. */
function limitsOf(hermes: string): Diagnosis[] {
  const config = configOf(hermes);
  if (/^\s*host\s*$/i.test(String(valueAt(config, "plugins", "isolation")))) {
    const message = t(
      "{configFile} sets plugins.isolation to host. A stop then refuses tool calls, but cannot hold the agent or end its turn, and /brake does not work.",
      { configFile: configFile(hermes) },
    );
    return [{ severity: "note", message, remedy: t("To have those, set it to in_process.") }];
  }
  if (mayResume(config) || !existsSync(join(hermes, "gateway_state.json"))) return [];
  const message = t("In the chats of {hermes}, an answer to a stop waits for your next message.", { hermes });
  return [
    {
      severity: "note",
      message,
      remedy: t("To have it start the work again, set {setting} to true.", { setting: GRANT_SETTING }),
    },
  ];
}

export function versionFindings(version: string): Diagnosis[] {
  if (!/^0\.21\.[0-3]$/.test(version)) return [];
  const message = t(
    "Hermes {version} drops a plugin's callback while the same one is still running, so parallel tool calls can go uncounted, and other plugins' hooks can block them.",
    { version },
  );
  return [{ severity: "problem", message, remedy: t("Update to 0.21.4 or later: hermes update") }];
}

export function diagnoseHermes(home: Home): Diagnosis[] {
  const findings = knownHomes(home)
    .filter((hermes) => existsSync(hermes))
    .flatMap((hermes): Diagnosis[] => {
      const message = whyInactive(home, hermes);
      return [
        ...(message ? [{ severity: "problem" as const, message, remedy: reconnect() }] : []),
        ...(message ? [] : limitsOf(hermes)),
        ...handedToCodex(hermes),
        ...ignoredTexts(home, hermes),
      ];
    });
  if (chosenHome(home) !== home.hermes) {
    const message = t("HERMES_HOME is {chosenHome}, but named actions and the instructions are kept in {hermes}.", {
      chosenHome: chosenHome(home),
      hermes: home.hermes,
    });
    findings.push({ severity: "note", message, remedy: t("To change that: brake connect hermes") });
  }
  if (/^(?:1|true|yes|on)$/i.test(home.env.HERMES_SAFE_MODE ?? "")) {
    findings.push({
      severity: "problem",
      message: t("HERMES_SAFE_MODE is set, and Hermes then loads no plugin."),
      remedy: t("Unset it."),
    });
  }
  if ((readText(instructionsFile(home))?.trim().length ?? 0) > MAX_STANDING_TEXT) {
    const message = t("{instructionsFile} is over {limit} characters, so Hermes' system prompt has only its opening.", {
      instructionsFile: instructionsFile(home),
      limit: MAX_STANDING_TEXT,
    });
    findings.push({ severity: "note", message, remedy: t("Shorten it, or put what matters most first.") });
  }
  return findings;
}
