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

const RECONNECT = "Run: brake connect hermes";

/** What the user has set up to reach the model, and Hermes ignores without a word. */
export function ignoredTexts(home: Home, hermes: string): Diagnosis[] {
  const connected = installedLauncher(hermes) !== undefined;
  const prefill = deadPrefill(home, hermes);
  const script = startScript(hermes);
  const findings: Diagnosis[] = [];
  if (prefill && !existsSync(prefill)) {
    findings.push({
      severity: "note",
      message: `prefill_messages_file names ${prefill}, which does not exist.`,
      remedy: "Correct or remove that setting.",
    });
  } else if (prefill) {
    const remedy = connected ? "Our plugin gives its text to the model instead." : RECONNECT;
    findings.push({
      severity: "note",
      message: `Hermes ignores prefill_messages_file, since ${prefill} is not a JSON list of messages.`,
      remedy,
    });
  }
  if (isUsersScript(script)) {
    const remedy = connected
      ? "Our plugin runs it at the start of a session, and gives its output to the model."
      : RECONNECT;
    findings.push({ severity: "note", message: `Hermes never runs ${script}.`, remedy });
  }
  return findings;
}

function whyInactive(home: Home, hermes: string): string | undefined {
  const config = configOf(hermes);
  if (installedLauncher(hermes) === undefined) return `The profile in ${hermes} does not have our plugin.`;
  if (isListed(config, DISABLED_PLUGINS, PLUGIN))
    return `Our plugin is disabled: ${configFile(hermes)} has it in plugins.disabled.`;
  if (!isListed(config, ENABLED_PLUGINS, PLUGIN))
    return `Our plugin is disabled: ${configFile(hermes)} lacks it in plugins.enabled.`;
  const outdated = outdatedFiles(home, hermes);
  return outdated.length > 0 ? `Our plugin in ${hermes} is out of date or damaged: ${outdated.join(", ")}.` : undefined;
}

function handedToCodex(hermes: string): Diagnosis[] {
  if (!/^\s*codex_app_server\s*$/i.test(String(valueAt(configOf(hermes), "model", "openai_runtime")))) return [];
  const message = `${configFile(hermes)} sets model.openai_runtime to codex_app_server. Hermes then hands an OpenAI model's turns to Codex, and our plugin sees none of their calls.`;
  return [{ severity: "problem", message, remedy: "Set it to auto." }];
}

/** Settings of Hermes' under which the plugin works, but does less. */
function limitsOf(hermes: string): Diagnosis[] {
  const config = configOf(hermes);
  if (/^\s*host\s*$/i.test(String(valueAt(config, "plugins", "isolation")))) {
    const message =
      `${configFile(hermes)} sets plugins.isolation to host. A stop then refuses tool calls, ` +
      "but cannot hold the agent or end its turn, and /brake does not work.";
    return [{ severity: "note", message, remedy: "To have those, set it to in_process." }];
  }
  if (mayResume(config) || !existsSync(join(hermes, "gateway_state.json"))) return [];
  const message = `In the chats of ${hermes}, an answer to a stop waits for your next message.`;
  return [{ severity: "note", message, remedy: `To have it start the work again, set ${GRANT_SETTING} to true.` }];
}

export function versionFindings(version: string): Diagnosis[] {
  if (!/^0\.21\.[0-3]$/.test(version)) return [];
  const message =
    `Hermes ${version} drops a plugin's callback while the same one is still running, ` +
    "so parallel tool calls can go uncounted, and other plugins' hooks can block them.";
  return [{ severity: "problem", message, remedy: "Update to 0.21.4 or later: hermes update" }];
}

export function diagnoseHermes(home: Home): Diagnosis[] {
  const findings = knownHomes(home)
    .filter((hermes) => existsSync(hermes))
    .flatMap((hermes): Diagnosis[] => {
      const message = whyInactive(home, hermes);
      return [
        ...(message ? [{ severity: "problem" as const, message, remedy: RECONNECT }] : []),
        ...(message ? [] : limitsOf(hermes)),
        ...handedToCodex(hermes),
        ...ignoredTexts(home, hermes),
      ];
    });
  if (chosenHome(home) !== home.hermes) {
    const message = `HERMES_HOME is ${chosenHome(home)}, but named actions and the instructions are kept in ${home.hermes}.`;
    findings.push({ severity: "note", message, remedy: `To change that: brake connect hermes` });
  }
  if (/^(?:1|true|yes|on)$/i.test(home.env.HERMES_SAFE_MODE ?? "")) {
    findings.push({
      severity: "problem",
      message: "HERMES_SAFE_MODE is set, and Hermes then loads no plugin.",
      remedy: "Unset it.",
    });
  }
  if ((readText(instructionsFile(home))?.trim().length ?? 0) > MAX_STANDING_TEXT) {
    const message = `${instructionsFile(home)} is over ${MAX_STANDING_TEXT} characters, so Hermes' system prompt has only its opening.`;
    findings.push({ severity: "note", message, remedy: "Shorten it, or put what matters most first." });
  }
  return findings;
}
