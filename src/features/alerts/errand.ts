import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { onStopFile, type Alert, type Button, type Errand, type News } from "../../store/presence/alert";
import { logLastingFault } from "../../store/presence/faults";
import { readSentAlert, sentAlerts, updateSentAlert, type SentAlert } from "../../store/presence/sent-alerts";
import { openHome, type Home } from "../../store/settings/home";
import { messageOf, removeFile } from "../../system/files";
import { ServerError } from "./http";
import { inAlertLanguage } from "./language";
import { listenForReplies } from "./listener";
import { alertOf } from "./news";
import { runOnStop } from "./on-stop";
import { actionsOf, bodyOf, replyRouteOf, titleOf } from "./phone-message";
import { unansweredStops } from "./replies";
import { Topic } from "./topic";
import { postToWebhook } from "./webhook";

// What the courier does with one alert.

const RETRY_SECONDS = [5, 30, 120, 600, 1800];
/** ntfy.sh takes 60 requests at once and 250 messages a day, and each alert may bring a reply and our receipt. */
const QUOTAS = [
  { minutes: 10, alerts: 20 },
  { minutes: 24 * 60, alerts: 100 },
];
const NO_BUTTONS =
  "the messages on your phone have no buttons: they would have to carry your access token, and anyone can read the topic";

interface Parcel {
  alert: Alert;
  news: News;
  buttons: Button[];
}

/** How many alerts may still go out, this one included. */
function roomLeft(home: Home, id: string): number {
  const all = sentAlerts(home);
  const earlier = all.slice(
    0,
    all.findIndex((alert) => alert.id === id),
  );
  const since = (minutes: number): SentAlert[] =>
    earlier.filter(({ at, delivery }) => ["sending", "sent"].includes(delivery) && Date.now() - at < minutes * 60_000);
  return Math.min(...QUOTAS.map(({ minutes, alerts }) => alerts - since(minutes).length));
}

function note(home: Home, id: string, change: Partial<SentAlert>): void {
  updateSentAlert(home, id, () => change);
}

async function sendToPhone(home: Home, url: string, { alert, news, buttons }: Parcel, secret: string): Promise<void> {
  const topic = new Topic(url, home.config.alerts.token);
  const route = buttons.length > 0 ? await replyRouteOf(topic) : undefined;
  if (buttons.length > 0 && !route) logLastingFault(home.root, NO_BUTTONS);
  // Noted first, since a button may be pressed before the server's response is here.
  const offered = route && ({ url, replyTopic: route.topic, secret, state: "waiting" } as const);
  updateSentAlert(home, alert.id, (known) => ({ buttons: known.buttons ?? offered }));
  const message = inAlertLanguage(home, () => ({
    title: titleOf(alert),
    message: bodyOf(alert, news, route?.takesTyped === true, roomLeft(home, alert.id) <= 1),
    priority: alert.quiet ? 2 : 4,
    actions: route ? actionsOf(topic, route, buttons, alert.id, secret) : [],
  }));
  const sentAt = await topic.publish(message);
  updateSentAlert(home, alert.id, (known) => {
    const since = sentAt - Math.ceil((Date.now() - known.at) / 1000);
    return { buttons: known.buttons && { ...known.buttons, since } };
  });
}

/** Sends to ntfy and the webhook, each as often as it takes. The alert has failed only while neither has taken it. */
async function send(home: Home, parcel: Parcel): Promise<void> {
  const { alert, buttons } = parcel;
  const { ntfy, webhook } = home.config.alerts;
  const { id } = alert;
  // The same for every try, since one that seemed to fail may have arrived.
  const secret = randomBytes(16).toString("hex");
  const hasRoom = roomLeft(home, id) > 0;
  const channels = [
    ...(ntfy !== undefined && hasRoom ? [{ url: ntfy, post: () => sendToPhone(home, ntfy, parcel, secret) }] : []),
    ...(webhook === undefined ? [] : [{ url: webhook, post: () => postToWebhook(webhook, alert) }]),
  ];
  if (channels.length === 0) note(home, id, { delivery: "left-out" });
  const failing = new Set<string>();
  const isStillWanted = (url: string): boolean => {
    const now = openHome(home.env);
    if (!Object.values(now.config.alerts).includes(url) || !readSentAlert(now, id)) return false;
    return buttons.length === 0 || unansweredStops(now).has(id);
  };
  const deliver = async ({ url, post }: (typeof channels)[number]): Promise<void> => {
    for (const seconds of [...RETRY_SECONDS, undefined]) {
      try {
        await post();
        note(home, id, { delivery: "sent" });
        break;
      } catch (error) {
        logLastingFault(home.root, `the alert ${id} could not be sent: ${messageOf(error)}`);
        if (failing.add(url).size === channels.length && readSentAlert(home, id)?.delivery === "sending")
          note(home, id, { delivery: "failed" });
        if (seconds === undefined || !(error instanceof ServerError && error.mayPass)) return;
        await sleep(seconds * 1000);
        if (!isStillWanted(url)) return;
      }
    }
    if (url === ntfy) await listenForReplies(home.env);
  };
  await Promise.all(channels.map(deliver));
}

async function runProgram(home: Home, alert: Alert): Promise<void> {
  const { onStop } = home.config;
  const failure = onStop.length > 0 ? await runOnStop(home, onStop, alert) : undefined;
  if (failure) logLastingFault(home.root, `${failure} (stop ${alert.id})`);
  removeFile(onStopFile(home, alert.id));
}

export async function runErrand(home: Home, { message, buttons = [] }: Errand): Promise<void> {
  if (!message) return listenForReplies(home.env);
  const { id, news } = message;
  const alert = inAlertLanguage(home, () => alertOf(home, id, news));
  await Promise.all([runProgram(home, alert), send(home, { alert, news, buttons })]);
}
