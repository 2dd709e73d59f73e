import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Origin } from "../../brake/entry";
import { ancestorsOf, isLocal } from "../../system/processes/processes";
import { newId } from "../../system/files";

const sessionIds = new WeakMap<vscode.Terminal, string>();

/** Each watched terminal is a session of its own. */
export function sessionIdOf(terminal: vscode.Terminal): string {
  const id = sessionIds.get(terminal) ?? newId();
  sessionIds.set(terminal, id);
  return id;
}

/** The terminal of this window that a session runs in: a watched one, or the one above a hooked agent's process. */
export async function terminalOf({ session, process: agent }: Origin): Promise<vscode.Terminal | undefined> {
  const { terminals } = vscode.window;
  const watched = terminals.find((terminal) => sessionIds.get(terminal) === session);
  if (watched ?? terminals.length === 0) return watched;
  const ancestors = agent && isLocal(agent) ? ancestorsOf(agent.pid) : [];
  // A terminal whose process never started never tells its id.
  const giveUp = sleep(200, undefined);
  const pids = await Promise.all(terminals.map(({ processId }) => Promise.race([processId, giveUp])));
  return terminals.find((_, i) => ancestors.includes(pids[i] ?? 0));
}
