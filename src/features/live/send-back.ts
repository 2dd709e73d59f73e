import { sendBack } from "../../brake/hints/unreported";
import { isPaused } from "../../store/sessions/pause";
import type { SessionLog } from "../../store/sessions/session-log";

/** With `strict`: what to tell an agent that ends its turn with these words and a failure unreported. */
export function sendTurnBack(log: SessionLog, words: string | undefined, subagent: string | undefined): string[] {
  const { histories, stop, halted } = log.session;
  const track = histories.find((kept) => kept.subagent === subagent)?.history;
  const hint = track && !stop && !halted ? sendBack(track, words, log.home.config) : undefined;
  if (!hint || isPaused(log)) return [];
  log.append([{ type: "hint", hint, subagent, injected: true }]);
  return [hint.text];
}
