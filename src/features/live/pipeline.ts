import type { AgentEvent, Reply } from "../../agents/adapter";
import type { Home } from "../../store/settings/home";
import { recordFlags } from "../gate/guard";
import type { LoadGate } from "../gate/ruling";
import { noteDelivered } from "./answers";
import { compose, reachesModel } from "./compose";
import { deliver, keep, notesFor } from "./deliver";
import { openSession } from "./effects";
import { record } from "./record";
import { vet } from "./vet";
import { waitForUser } from "./wait";

/** Hands a reply to the agent. */
type Send = (reply: Reply) => void;

/**
 * Takes one event of an agent through every stage, so that no kind of event is a way round a stop or a limit.
 * It takes long only while it holds the agent.
 */
export async function handle(
  home: Home,
  event: AgentEvent,
  loadGate: LoadGate,
  send: Send = () => undefined,
): Promise<Reply> {
  const log = openSession(home, event.origin);
  const recorded = record(log, event);
  const vetted = await vet(log, event, loadGate);
  const waited = await waitForUser(log, event, vetted.question);

  const notes = notesFor(event, recorded, vetted, waited);
  const situation = { objection: vetted.objection ?? waited.objection, stop: waited.stop };
  const heard = !waited.abandoned && reachesModel(event, situation);
  const told = heard ? deliver(log, event, notes, waited) : keep(log, notes);

  const reply = compose(event, { ...situation, ...told, farewell: recorded.farewell });
  if (!reply.refuse) recordFlags(log, vetted.flags ?? []);
  send(reply);
  noteDelivered(log, told.answers);
  return reply;
}
