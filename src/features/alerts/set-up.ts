import { randomBytes } from "node:crypto";
import { setJson } from "../../agents/kit/json-edit";
import { readUserFile, writeUserFile } from "../../agents/kit/user-files";
import type { Alert } from "../../store/presence/alert";
import { hasAlerts, type Alerts } from "../../store/settings/alerts";
import { parseConfig } from "../../store/settings/config";
import type { Home } from "../../store/settings/home";
import { parseObject } from "../../system/jsonc";
import { UserError } from "../../system/user-error";
import { TITLE } from "./phone-message";
import { Topic } from "./topic";
import { postToWebhook } from "./webhook";

export const PUBLIC_SERVER = "https://ntfy.sh";

export const TRIAL: Alert = {
  ...{ id: "test", reason: "test", agent: null, folder: null, action: "", error: "" },
  text: "This is a test of Agent Brake's alerts. No agent was stopped.",
};

/** A name that nobody can guess, since on a public server the name is all that protects a topic. */
export function newTopic(server: string): string {
  return `${server.trim().replace(/\/+$/, "")}/brake-${randomBytes(12).toString("hex")}`;
}

/** Why the settings would not take these, if they would not. */
export function alertsProblem(alerts: Alerts): string | undefined {
  return parseConfig(JSON.stringify({ alerts })).problems[0]?.message.replace(/; it is ignored$/, "");
}

/** What the user is shown before anything is sent, a paragraph each. */
export function disclosure({ ntfy, webhook, token }: Alerts): string[] {
  const servers = [ntfy, webhook].flatMap((url) => (url === undefined ? [] : new URL(url).host));
  return [
    `Each stop and each dangerous write will be sent to ${servers.join(" and ")}. A message reads like this:`,
    "Claude Code in shop was stopped: “make” failed 3 times with “error: linker cc not found”. To answer: brake answer d72a2f07 TEXT",
    "It holds the agent's name, its folder and job, and up to 200 characters each of the command and its error, or of what was written. Whatever looks like a secret is taken out first. Your prompts are not sent.",
    ...(ntfy !== undefined && token === undefined
      ? ["Anyone who has the topic's link can read the messages and press their buttons, so keep it to yourself."]
      : []),
  ];
}

/** Sends a test to each, and throws if one does not take it. */
export async function sendTest({ ntfy, token, webhook }: Alerts): Promise<void> {
  if (ntfy !== undefined) await new Topic(ntfy, token).publish({ title: TITLE, message: TRIAL.text });
  if (webhook !== undefined) await postToWebhook(webhook, TRIAL);
}

/** The rest of the settings file stays as it is, with its comments. */
export function saveAlerts({ configFile }: Home, alerts: Alerts): void {
  const text = readUserFile(configFile) ?? "";
  const { problem } = parseObject(text);
  if (problem) throw new UserError(`${configFile}:${problem.line}: ${problem.message}; nothing was changed`);
  writeUserFile(configFile, setJson(text, ["alerts"], hasAlerts(alerts) ? alerts : undefined));
}

export function waitingText({ config }: Home): string {
  return `A stopped agent now waits up to ${config.holdMinutes} minutes for you, though no editor is open.`;
}
