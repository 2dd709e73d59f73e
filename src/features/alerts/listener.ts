import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasListener, listenerFile } from "../../store/presence/alert";
import { logLastingFault } from "../../store/presence/faults";
import { awaitingReply, markButtons } from "../../store/presence/sent-alerts";
import { openHome, type Environment, type Home } from "../../store/settings/home";
import { withLock } from "../../system/disk/lock";
import { messageOf, newId, readText, removeFile, replaceFile } from "../../system/files";
import { takeReply, unansweredStops } from "./replies";
import { Topic } from "./topic";

// One courier at a time keeps one connection to the server, for as long as any button may be pressed. The connection
// goes out from here, so no port is open.

const LOOK_MS = 3000;
/** ntfy allows a request every five seconds in the long run. */
const FIRST_RETRY_MS = 5000;
const LAST_RETRY_MS = 60_000;

/** What to subscribe to. */
interface Subscription {
  url: string;
  token: string | undefined;
  names: string[];
}

function subscriptionOf(home: Home): Subscription | undefined {
  const { ntfy: url, token } = home.config.alerts;
  const names = awaitingReply(home).map(({ buttons }) => buttons.replyTopic);
  if (url === undefined || names.length === 0) return undefined;
  const typedIn = token === undefined ? [] : [new Topic(url).name];
  return { url, token, names: [...new Set([...names, ...typedIn])].sort() };
}

/** Takes replies until it is told to stop. The server keeps what came while we were away. */
async function receive(env: Environment, { url, token, names }: Subscription, signal: AbortSignal): Promise<void> {
  const topic = new Topic(url, token);
  const taken = new Set<string>();
  for (let failures = 0; !signal.aborted;) {
    try {
      const times = awaitingReply(openHome(env)).map(({ buttons }) => buttons.since ?? 0);
      if (times.length > 0) {
        const replies = await topic.subscribe(names, Math.min(...times), signal);
        for await (const reply of replies) {
          if (!taken.has(reply.id)) await takeReply(openHome(env), topic, reply);
          taken.add(reply.id);
        }
      }
      failures = 0;
    } catch (error) {
      // A long connection drops now and then, which is no fault if the next one holds.
      const lasts = ++failures > 1 && awaitingReply(openHome(env)).length > 0;
      if (lasts && !(error instanceof Error && error.name === "AbortError"))
        logLastingFault(openHome(env).root, `replies from your phone cannot be received: ${messageOf(error)}`);
    }
    const pause = Math.min(FIRST_RETRY_MS * 2 ** Math.max(0, failures - 1), LAST_RETRY_MS);
    await sleep(pause, undefined, { signal }).catch(() => undefined);
  }
}

/**
 * Says that we listen, and returns to what. Returns nothing if there is nothing to listen for, or another courier does.
 * The lock keeps a courier from leaving just as the next one relies on it.
 */
function holdPost(home: Home, self: string): Subscription | undefined {
  const file = listenerFile(home);
  // Taking the lock would make the state directory anew if it has been deleted.
  if (readText(file) !== self && !subscriptionOf(home)) return undefined;
  return withLock(join(home.state, "locks", "listener"), () => {
    if (hasListener(home) && readText(file) !== self) return undefined;
    const subscription = home.config.enabled ? subscriptionOf(home) : undefined;
    if (subscription) replaceFile(file, self);
    else removeFile(file);
    return subscription;
  });
}

/**
 * Gives up on the stops that have been dealt with elsewhere, and returns their ids. One look is not enough, since a stop
 * is out of the inbox for a moment as its session ends.
 */
function retireAnswered(home: Home, missingBefore: string[]): string[] {
  const waiting = awaitingReply(home).map(({ id }) => id);
  if (waiting.length === 0 || !home.config.enabled) return [];
  const unanswered = unansweredStops(home);
  const missing = waiting.filter((id) => !unanswered.has(id));
  for (const id of missing) if (missingBefore.includes(id)) markButtons(home, id, "closed");
  return missing;
}

export async function listenForReplies(env: Environment): Promise<void> {
  const self = newId();
  let current: { wanted: string; connection: AbortController } | undefined;
  let missing: string[] = [];
  try {
    for (let subscription; (subscription = holdPost(openHome(env), self));) {
      const wanted = JSON.stringify(subscription);
      if (wanted !== current?.wanted) {
        current?.connection.abort();
        current = { wanted, connection: new AbortController() };
        void receive(env, subscription, current.connection.signal);
      }
      await sleep(LOOK_MS);
      missing = retireAnswered(openHome(env), missing);
    }
  } finally {
    current?.connection.abort();
  }
}
