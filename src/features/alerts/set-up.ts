import { randomBytes } from "node:crypto";
import { setJson } from "../../agents/kit/json-edit";
import { readUserFile, writeUserFile } from "../../agents/kit/user-files";
import type { Alert } from "../../store/presence/alert";
import { hasAlerts, type Alerts } from "../../store/settings/alerts";
import { parseConfig } from "../../store/settings/config";
import { requireEditable } from "../../store/settings/editable";
import type { Home } from "../../store/settings/home";
import { listed } from "../../text/counted";
import { language, t } from "../../text/l10n";
import { stopText } from "./news";
import { TITLE } from "./phone-message";
import { Topic } from "./topic";
import { postToWebhook } from "./webhook";

export const PUBLIC_SERVER = "https://ntfy.sh";

export function trialAlert(): Alert {
  const text = t("This is a test of Agent Brake's alerts. No agent was stopped.");
  return { id: "test", reason: "test", agent: null, folder: null, action: "", error: "", text };
}

const EXAMPLE = {
  id: "d72a2f07",
  reason: "limit",
  action: "make",
  error: "error: linker cc not found",
  count: 3,
} as const;

/** A name that nobody can guess, since on a public server the name is all that protects a topic. */
export function newTopic(server: string): string {
  return `${server.trim().replace(/\/+$/, "")}/brake-${randomBytes(12).toString("hex")}`;
}

/** Why the settings would not take these, if they would not. */
export function alertsProblem(alerts: Alerts): string | undefined {
  // The last clause says what holds instead, and nothing has been saved yet.
  return parseConfig(JSON.stringify({ alerts })).problems[0]?.message.replace(/[;；][^;；]*$/, "");
}

/** What the user is shown before anything is sent, a paragraph each. */
export function disclosure({ ntfy, webhook, token }: Alerts): string[] {
  const servers = [ntfy, webhook].flatMap((url) => (url === undefined ? [] : new URL(url).host));
  return [
    t("Each stop and each dangerous write will be sent to {servers}. A message reads like this:", {
      servers: listed(servers),
    }),
    stopText(EXAMPLE, { agent: "claude", session: "", cwd: "shop" }),
    t(
      "It holds the agent's name, its folder and job, and up to 200 characters each of the command and its error, or of what was written. Whatever looks like a secret is taken out first. Your prompts are not sent.",
    ),
    ...(ntfy !== undefined && token === undefined
      ? [t("Anyone who has the topic's link can read the messages and press their buttons, so keep it to yourself.")]
      : []),
  ];
}

/** Sends a test to each, and throws if one does not take it. */
export async function sendTest({ ntfy, token, webhook }: Alerts, trial = trialAlert()): Promise<void> {
  if (ntfy !== undefined) await new Topic(ntfy, token).publish({ title: TITLE, message: trial.text });
  if (webhook !== undefined) await postToWebhook(webhook, trial);
}

/** Saves them with the language that the user is reading now. The rest of the file stays as it is, with its comments. */
export function saveAlerts({ configFile }: Home, alerts: Alerts): void {
  const text = readUserFile(configFile) ?? "";
  requireEditable(configFile, text);
  writeUserFile(
    configFile,
    setJson(text, ["alerts"], hasAlerts(alerts) ? { ...alerts, language: language() } : undefined),
  );
}

export function waitingText({ config }: Home): string {
  return t("A stopped agent now waits up to {minutes} minutes for you, though no editor is open.", {
    minutes: config.holdMinutes,
  });
}
