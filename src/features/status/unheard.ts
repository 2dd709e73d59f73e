import { findAgent } from "../../agents";
import { recentCalls } from "../../agents/history/recent";
import { agentName } from "../../agents/names";
import { connectedView } from "../../agents/views";
import type { Call } from "../../brake/call";
import { connectedAt, isOrphaned } from "../../store/installation/connections";
import { logFile, storedSessions } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { modifiedAt } from "../../system/files";
import { asNumber, asObject, parseJson } from "../../system/json";
import { linesFromEnd } from "../../system/reading/tail";
import { language, t } from "../../text/l10n";
import type { Lapse } from "./lapses";

// Agents change, and a hook can stop firing for reasons that no check of their settings knows. So the agent's own
// history is compared with ours: if it has gone on working since the last call that we heard of, we are not watching.

const SHOWN_MS = 24 * 3_600_000;
/** An agent may write a call into its history a moment after our hook has run. */
const SLACK_MS = 2000;
/** The calls of one response may not have been reported yet. Those of the one before it have. */
const RESPONSES = 2;
const RECHECK_MS = 60_000;

/** When we last recorded a call of this agent, if that was after `floor`. A prompt may reach us though its calls do not. */
function lastCallHeard(home: Home, agent: string, floor: number): number {
  let latest = floor;
  for (const { key, modified } of storedSessions(home)) {
    if (modified + SLACK_MS <= latest) break;
    if (!key.startsWith(`${agent}.`)) continue;
    for (const line of linesFromEnd(logFile(home, key))) {
      const { type, at, calls } = asObject(parseJson(line)) ?? {};
      // During a pause, a call is only counted as spending.
      if (type !== "call" && !(type === "spend" && calls)) continue;
      latest = Math.max(latest, (asNumber(at) ?? modified) + SLACK_MS);
      break;
    }
  }
  return latest;
}

/** Every agent runs a hook for a command or an edit that ran. Some run none for other calls. */
function isAlwaysReported({ tool, ok, exitCode, cancelled, at }: Call): boolean {
  return (tool === "shell" || tool === "edit") && !cancelled && (ok || exitCode !== undefined) && at <= Date.now();
}

function lapsesSince(home: Home, agent: string, since: number): Lapse[] {
  const [setup, view] = [findAgent(agent)?.setup?.(), connectedView(home, agent)];
  // A history that cannot be read proves nothing, and the audit says what is wrong with it.
  const calls = setup && view ? recentCalls(view, setup, since, () => undefined).filter(isAlwaysReported) : [];
  if (new Set(calls.map((call) => call.batch ?? call)).size < RESPONSES) return [];
  const latest = new Date(calls.reduce((time, { at }) => Math.max(time, at), 0)).toLocaleString(language());
  return [
    {
      message: t("{agent} was working at {time} and we heard nothing of it, so it is not watched", {
        agent: agentName(agent),
        time: latest,
      }),
      remedy: t(
        "Restart it, and check that it has not been started without hooks or plugins. Then run: brake connect {agent}",
        { agent },
      ),
    },
  ];
}

/** Notices an agent that works without our hearing from it. It keeps what it found, since histories are slow to read. */
export class Unheard {
  private readonly found = new Map<string, { checkedAt: number; since: number; lapses: Lapse[] }>();

  lapses(home: Home, agent: string): Lapse[] {
    const known = this.found.get(agent);
    const isFresh = known !== undefined && Math.abs(Date.now() - known.checkedAt) < RECHECK_MS;
    if (isFresh && known.lapses.length === 0) return [];
    const connected = connectedAt(home, agent);
    if (connected === undefined || !home.config.enabled || isOrphaned(home, agent)) return [];
    // Until the settings last changed, the brake may have been switched off.
    const since = lastCallHeard(home, agent, Math.max(connected, modifiedAt(home.configFile) ?? 0));
    if (isFresh && known.since === since) return known.lapses;
    const lapses = lapsesSince(home, agent, Math.max(since, Date.now() - SHOWN_MS));
    this.found.set(agent, { checkedAt: Date.now(), since, lapses });
    return lapses;
  }
}
