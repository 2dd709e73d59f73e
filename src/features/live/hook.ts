import { findAgent } from "../../agents";
import type { AgentEvent, Reply } from "../../agents/adapter";
import { blocksAreStale } from "../../store/installation/blocked-skills";
import { isOrphaned } from "../../store/installation/connections";
import { keepListening } from "../../store/presence/alert";
import { prepareForFullDisk } from "../../store/presence/notices";
import { isOnlyLent } from "../../store/installation/loans";
import { logFault, logLastingFault } from "../../store/presence/faults";
import { errorCode, messageOf } from "../../system/files";
import { encodingProblems } from "../../store/settings/encodings";
import { openHome, type Home } from "../../store/settings/home";
import { asObject, parseJson } from "../../system/json";
import { claimsAreDue } from "../../store/sessions/claims";
import { pruneIfDue } from "../../store/sessions/prune";
import { takeReading } from "../budget/plans";
import { currentRun } from "../../store/presence/runs";
import type { LoadGate } from "../gate/ruling";
import { standingText } from "../instructions/instructions";
import { announceFullDisk } from "../status/lapses";
import { countLateSpending } from "../usage/late-spending";
import { handle } from "./pipeline";
import { settleStandingText } from "../setup/uninstalled";
import { takeRequests } from "../named/take-requests";

/** PowerShell may pass our output through the console's code page, which only ASCII is sure to survive. */
function printed(reply: object): string {
  const json = JSON.stringify(reply);
  if (process.platform !== "win32") return json;
  return json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Brings what we know of the notes' claims up to date. A fault in that must not cost the agent its reply. */
async function followClaims(home: Home, { origin }: AgentEvent, loadGate: LoadGate): Promise<void> {
  try {
    if (home.config.enabled) (await loadGate()).checkClaims(home, origin.cwd === undefined ? [] : [origin.cwd]);
  } catch (error) {
    logFault(home.root, `checking the agents' notes: ${messageOf(error)}`);
  }
}

/** An agent's payload in, its reply out. Any fault of ours is logged and answered with nothing, which blocks nothing. */
export async function runHook(
  agent: string,
  readPayload: () => string,
  print: (text: string) => void,
  loadGate: LoadGate,
): Promise<void> {
  const home = openHome(process.env, { remembers: true });
  try {
    const text = readPayload();
    const adapter = findAgent(agent)?.hook;
    if (!adapter) throw new Error("this version does not know that agent");
    const isInRun = currentRun(home) !== undefined;
    if (!isInRun && isOnlyLent(home, agent)) return;
    if (!isInRun && isOrphaned(home, agent)) {
      settleStandingText(home);
      return;
    }
    const payload = asObject(parseJson(text));
    if (!payload) throw new Error(text.trim() ? "the payload is not a JSON object" : "the payload is empty");
    const told = home.config.enabled ? findAgent(agent)?.plan?.inPayload?.(payload) : undefined;
    if (told) takeReading(home, { agent, session: told.session }, told.reading);
    adapter.prepare?.(payload, home);
    const event = adapter.read(payload, home);
    const opening = event?.type === "start" || event?.type === "standing-text" || event?.type === "prompt";
    if (opening && blocksAreStale(home))
      for (const problem of (await loadGate()).applyBlacklist(home)) logFault(home.root, problem);
    if (opening) for (const problem of encodingProblems(home)) logLastingFault(home.root, problem);
    if (opening && home.config.enabled) {
      pruneIfDue(home);
      keepListening(home);
      prepareForFullDisk(home);
    }
    if (event?.type === "batch") takeRequests(home, event.calls);
    if (!event) return;
    if (event.type === "prompt" && !event.subagent && home.config.enabled)
      countLateSpending(home, event.origin.transcript);
    if (event.type === "start" || event.uninstructed) await followClaims(home, event, loadGate);
    const send = (reply: Reply): void => {
      event.onHandled?.(reply);
      const written = adapter.write(reply, payload, home);
      if (written) print(`${printed(written)}\n`);
    };
    if (!home.config.enabled) send({});
    // This text is asked for before there is a session.
    else if (event.type === "standing-text")
      send({ context: standingText(home, event.ownTexts, event.maxLength, agent) });
    else await handle(home, event, loadGate, send);
    // Before a call, the note that it writes is not there yet.
    if (event.type !== "before-call" && claimsAreDue(home)) await followClaims(home, event, loadGate);
  } catch (error) {
    // An agent that has gone reads no reply, which is no fault of ours.
    if (errorCode(error) !== "EPIPE") logFault(home.root, `hook ${agent}: ${messageOf(error)}`);
    announceFullDisk(home, agent, error);
  }
}
