import type { Setting } from "../../brake/settings";
import { t, type Language } from "../../text/l10n";

export interface Alerts {
  readonly ntfy?: string;
  readonly token?: string;
  readonly webhook?: string;
  readonly language?: Language;
}

const NO_ALERTS: Alerts = {};

export const ALERT_SETTINGS = {
  alerts: {
    type: "object",
    default: NO_ALERTS,
    description:
      "Where each stop and dangerous write is sent. With this, a stopped agent waits though no editor is open.",
    properties: {
      ntfy: {
        type: "string",
        pattern: "^https?://[^\\s/@?#]+(?:/[^\\s/?#]+)*/[\\w-]{1,64}/?$",
        get patternErrorMessage() {
          return t("the URL of a topic, such as https://ntfy.sh/my-topic");
        },
        description: "The URL of an ntfy topic. Its messages have buttons that answer the stop.",
      },
      token: {
        type: "string",
        pattern: "^\\w+$",
        get patternErrorMessage() {
          return t("an access token, such as tk_ followed by letters and digits");
        },
        description: "The access token for a protected ntfy topic. Only there are typed answers taken.",
      },
      webhook: {
        type: "string",
        pattern: "^https?://[^\\s/@?#]+(?:[/?]\\S*)?$",
        get patternErrorMessage() {
          return t("a URL that starts with https:// or http://");
        },
        description: "The URL of an incoming webhook, as Slack, Mattermost and Discord have.",
      },
      language: {
        type: "string",
        enum: ["en", "zh-cn", "zh-tw"],
        description: "The language of the alerts. Without it, they follow the locale that the agent runs in.",
      },
    },
  },
} as const satisfies Record<string, Setting>;

export function hasAlerts({ ntfy, webhook }: Alerts): boolean {
  return ntfy !== undefined || webhook !== undefined;
}
