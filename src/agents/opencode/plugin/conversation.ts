import { asObject } from "../../../system/json";
import type { Bridge } from "../../kit/plugin-bridge";
import { Conversation, endAll } from "../../kit/plugin-conversation";
import type { Message } from "../messages";
import { opencodeMessageUsage } from "../usage";

/** How the messages of a request are told apart, and how one of ours is made to follow one of them. */
export interface RequestFormat<Sent> {
  idOf(message: Sent): string;
  note(id: string, text: string): Sent;
}

export class OpenCodeConversation extends Conversation {
  /** The next request is for a summary. */
  compacting = false;
  /** The model has been asked at least once. */
  stepped = false;

  /** The hook runs, and the request that waits for it lacks whatever the user types meanwhile. */
  private typed: string[] | undefined;
  private since = Date.now();
  private readonly counted = new Set<string>();
  private readonly reported = new Set<string>();
  /** What we have told the model, by the message that it follows. */
  private readonly said = new Map<string, string>();

  override prompt(text: string): Promise<void> {
    if (!this.caller.subagent) this.typed?.push(text);
    return super.prompt(text);
  }

  /** Counts a response's tokens once, whether its event or the next request comes first. */
  count({ id, at, info }: Omit<Message, "parts">): void {
    const usage = opencodeMessageUsage(info);
    if (!usage || at < this.since || this.counted.has(id)) return;
    this.counted.add(id);
    this.bridge.spent(this.caller, usage);
  }

  /** Notes the calls of this turn that are new. Only here are those that threw seen with the rest. */
  collect(messages: Message[]): void {
    for (const message of messages) {
      const { id, at, info, parts } = message;
      if (info.role !== "assistant" || at < this.since || this.reported.has(id)) continue;
      this.reported.add(id);
      this.count(message);
      // Attachments are images, which the hook has no use for.
      for (const { tool, state } of parts.filter(({ type }) => type === "tool"))
        this.finished({ tool, state: { ...asObject(state), attachments: undefined }, messageID: id });
    }
  }

  /** Reports the step's calls, and then hints or holds. If the turn must end, it returns why, for a person. */
  async beforeRequest<Sent>(messages: Sent[], format: RequestFormat<Sent>): Promise<string | undefined> {
    this.stepped = true;
    const typed: string[] = (this.typed = []);
    const { context, halt, notice } = await this.step();
    this.typed = undefined;
    if (halt) return notice ?? halt;
    this.addTo(messages, format, context, typed);
    return undefined;
  }

  /** OpenCode stores nothing that is added to a request, so each text is put back in its place every time. */
  private addTo<Sent>(messages: Sent[], format: RequestFormat<Sent>, fresh: string | undefined, once: string[]): void {
    const last = messages.at(-1);
    if (!last) return;
    const lastId = format.idOf(last);
    if (fresh) this.said.set(lastId, [this.said.get(lastId), fresh].filter(Boolean).join("\n\n"));
    for (const message of messages.splice(0)) {
      const id = format.idOf(message);
      const text = this.said.get(id);
      messages.push(message, ...(text ? [format.note(id, text)] : []));
    }
    if (once.length > 0) messages.push(format.note(`${lastId}-typed`, once.join("\n\n")));
  }

  override abandon(): void {
    super.abandon();
    this.since = Date.now();
    this.counted.clear();
    this.reported.clear();
  }
}

/** The sessions of one project. */
export class Conversations {
  private readonly all = new Map<string, Promise<OpenCodeConversation>>();

  constructor(
    private readonly bridge: Bridge,
    private readonly cwd: string,
    private readonly parentOf: (id: string) => Promise<string | undefined>,
  ) {}

  /** Undefined for a session that we have had no part in. */
  known(id: string | undefined): Promise<OpenCodeConversation> | undefined {
    return this.all.get(id ?? "");
  }

  of(id: string): Promise<OpenCodeConversation> {
    const conversation = this.all.get(id) ?? this.open(id);
    this.all.set(id, conversation);
    return conversation;
  }

  async end(): Promise<void> {
    await endAll(this.bridge, await Promise.all(this.all.values()));
  }

  private async open(id: string): Promise<OpenCodeConversation> {
    const parent = await this.bridge.guarded(() => this.parentOf(id));
    const session = parent ? (await this.of(parent)).caller.session : id;
    return new OpenCodeConversation({ session, subagent: parent && id, cwd: this.cwd }, this.bridge);
  }
}
