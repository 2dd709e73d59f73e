import { tokensOf } from "../../../brake/budget/spend";
import type { Bridge, Sender } from "../../kit/plugin-bridge";
import { opencodeMessageUsage } from "../usage";
import type { Info, Message } from "./host";

/** What the plugin remembers of one of OpenCode's sessions. A subagent has one of its own. */
export class Conversation {
  /** Ends the hooks that wait, when the user ends the turn. */
  turn = new AbortController();
  instructed = false;
  /** The next request is for a summary. */
  compacting = false;
  /** The model has been asked at least once. */
  stepped = false;
  /** The hook runs, and the request that waits for it lacks whatever the user types meanwhile. */
  typed: string[] | undefined;

  private since = Date.now();
  private readonly counted = new Set<string>();
  private readonly reported = new Set<string>();
  private calls: unknown[] = [];
  private unsaid: string[] = [];
  /** What we have told the model, by the message that it follows. */
  private readonly said = new Map<string, string>();

  constructor(
    readonly caller: Sender,
    private readonly bridge: Bridge,
  ) {}

  /** Counts a response's tokens once, whether its event or the next request comes first. */
  count(info: Info): void {
    const usage = opencodeMessageUsage(info);
    if (!usage || info.time.created < this.since || this.counted.has(info.id)) return;
    this.counted.add(info.id);
    this.bridge.spent(this.caller, usage);
  }

  /** Notes the calls of this turn that are new. Only here are those that threw seen with the rest. */
  collect(messages: Message[]): void {
    for (const { info, parts } of messages) {
      if (info.role !== "assistant" || info.time.created < this.since || this.reported.has(info.id)) continue;
      this.reported.add(info.id);
      this.count(info);
      const usage = opencodeMessageUsage(info);
      const tokens = usage && tokensOf(usage);
      // Attachments are images, which the hook has no use for.
      for (const { tool, state } of parts.filter(({ type }) => type === "tool"))
        this.calls.push({ tool, state: { ...state, attachments: undefined }, messageID: info.id, tokens });
    }
  }

  takeCalls(): unknown[] {
    return this.calls.splice(0);
  }

  say(text: string | undefined): void {
    if (text) this.unsaid.push(text);
  }

  /** OpenCode stores nothing that is added to a request, so each text is put back in its place every time. */
  addTo(messages: Message[], once: string[]): void {
    const last = messages.at(-1)?.info;
    const user = messages.findLast(({ info }) => info.role === "user")?.info;
    if (!last || !user) return;
    if (this.unsaid.length > 0)
      this.said.set(last.id, [this.said.get(last.id), ...this.unsaid.splice(0)].filter(Boolean).join("\n\n"));
    const note = (id: string, text: string): Message => ({
      info: { ...user, id: `${id}-agent-brake` },
      parts: [{ type: "text", text, synthetic: true }],
    });
    const all = messages.splice(0);
    for (const message of all) {
      const text = this.said.get(message.info.id);
      messages.push(message, ...(text ? [note(message.info.id, text)] : []));
    }
    if (once.length > 0) messages.push(note(`${last.id}-typed`, once.join("\n\n")));
  }

  /** The calls of a turn that was cut short belong to no later one. */
  endTurn(): void {
    this.turn.abort();
    this.turn = new AbortController();
    this.since = Date.now();
    this.counted.clear();
    this.reported.clear();
    this.calls = [];
  }
}
