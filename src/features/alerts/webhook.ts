import type { Alert } from "../../store/presence/alert";
import { quotesAsCode } from "../../text/quotes-as-code";
import { postJson } from "./http";

/** Slack and Mattermost show `text`, and Discord shows `content`. An agent's words mention nobody and link nowhere. */
export async function postToWebhook(url: string, alert: Alert): Promise<void> {
  const content = quotesAsCode(alert.text);
  const text = content.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const response = await postJson(url, { ...alert, text, content, allowed_mentions: { parse: [] } });
  await response.body?.cancel();
}
