import { agentName } from "../../agents/names";
import { disconnectAll } from "../../features/setup/connect";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";

export function disconnectEverything({ home }: Brake): void {
  const { agents, notes, failures } = disconnectAll(home);
  const done = agents.length > 0 ? [`Disconnected ${agents.map(agentName).join(", ")}.`] : [];
  const text = [...done, ...failures.map((failure) => `${failure}.`), ...notes].join(" ");
  notify(failures.length > 0 ? "error" : "info", text || "No agent is connected.");
}
