import { agentName } from "../../agents/names";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";

export async function disconnectEverything(brake: Brake): Promise<void> {
  const { agents, notes, failures } = await brake.run("disconnectAll");
  const done = agents.length > 0 ? [`Disconnected ${agents.map(agentName).join(", ")}.`] : [];
  const text = [...done, ...failures.map((failure) => `${failure}.`), ...notes].join(" ");
  notify(failures.length > 0 ? "error" : "info", text || "No agent is connected.");
}
