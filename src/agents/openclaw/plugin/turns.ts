import { randomUUID } from "node:crypto";
import { keep } from "../../history/history";
import { Bridge } from "../../kit/plugin-bridge";
import { chatOf, Chats } from "./chats";
import { OpenClawConversation } from "./conversation";
import type { Handled, InChat, Run } from "./host";

/** How long `/brake` waits for the held turn that it has ended. */
const ENDING_MS = 15_000;
const RELAYED = "[Inter-session message]";

function jobOf({ trigger, jobId, agentId = "main" }: Run): string | undefined {
  if (trigger === "heartbeat") return `heartbeat-${agentId}`;
  return trigger === "cron" ? (jobId ?? `cron-${agentId}`) : undefined;
}

/** A cron job has a chat of its own, which nobody reads, so it reports to its agent's main one. */
function chatKeyOf({ sessionKey = "", agentId = "main" }: Run): string {
  return sessionKey.includes(":cron:") ? `agent:${agentId}:main` : sessionKey;
}

/** Not every event before a turn has the id of its run. */
function keysOf({ runId, sessionKey, trigger }: Run): [string, string] {
  const byChat = `${sessionKey} ${trigger}`;
  return [runId ?? byChat, byChat];
}

/** Which conversation each of OpenClaw's turns belongs to. A Gateway runs for months, so every list here is bounded. */
export class Turns {
  readonly bridge = new Bridge((text) => process.stderr.write(`${text}\n`));
  readonly chats = new Chats(this.bridge);
  private readonly bySession = new Map<string, OpenClawConversation>();
  /** The latest in each chat. */
  private readonly byChat = new Map<string, OpenClawConversation>();
  /** Those whose prompt has been reported, and whose turn is about to run. */
  private readonly begun = new Map<string, OpenClawConversation>();
  private readonly parents = new Map<string, string | undefined>();
  private readonly whenEnded = new WeakMap<OpenClawConversation, () => void>();

  in({ sessionKey = "" }: InChat): OpenClawConversation | undefined {
    return this.byChat.get(sessionKey);
  }

  spawned(child: string, parent: string | undefined): void {
    keep(this.parents, child, parent);
  }

  /** A parked job's run and a turn beyond the budget end here, before the model is asked. */
  async admit(prompt: string, run: Run): Promise<Handled | undefined> {
    const own = this.chats.takeOwn(run.sessionKey ?? "", prompt);
    if (own?.notice) return this.chats.show(own.notice, run);
    const conversation = this.conversationFor(run);
    const isMachines = own !== undefined || this.isMachines(prompt, run);
    if (!isMachines) this.chats.heardFrom(run);
    const notice = await conversation.begin(prompt, isMachines, true);
    if (notice === undefined) {
      keep(this.begun, keysOf(run)[0], conversation);
      return undefined;
    }
    await this.finish(conversation, run, true);
    // The user was told when the job was stopped, and need not hear it at every run.
    return conversation.caller.job ? { handled: true } : { handled: true, reply: { text: notice } };
  }

  async open(prompt: string, run: Run): Promise<{ prependContext: string; appendSystemContext: string }> {
    const key = keysOf(run).find((one) => this.begun.has(one)) ?? "";
    const latest = this.in(run);
    // A run that tries again, as with another model, is the same turn.
    let conversation = this.begun.get(key) ?? (latest?.run.runId === run.runId ? latest : undefined);
    this.begun.delete(key);
    if (!conversation) {
      conversation = this.conversationFor(run);
      await conversation.begin(prompt, this.isMachines(prompt, run), false);
    }
    keep(this.byChat, run.sessionKey ?? "", conversation);
    return { prependContext: conversation.opening(run), appendSystemContext: conversation.standingText ?? "" };
  }

  async ended(run: Run): Promise<void> {
    const conversation = this.in(run);
    if (!conversation) return;
    const { notice, caller, waiting } = conversation;
    await this.finish(conversation, run, notice !== undefined || waiting > 0);
    this.whenEnded.get(conversation)?.();
    if (notice && !caller.subagent) this.chats.tell(chatKeyOf(run), notice);
  }

  async sessionEnded(id: string): Promise<void> {
    const caller = this.bySession.get(id)?.caller;
    this.bySession.delete(id);
    if (caller && !caller.subagent) await this.bridge.end([caller]);
  }

  /** An ordinary message to a held agent is the answer. OpenClaw itself brings it to the model. */
  async received(text: string, chat: InChat): Promise<void> {
    const conversation = this.in(chat);
    if (conversation?.isHeld && !text.startsWith("/")) await conversation.prompt(text);
  }

  /** A command's reply would break a turn that is still running, so a held one is ended first. */
  async command(chat: InChat, words: string): Promise<string | undefined> {
    const conversation = this.in(chat);
    if (conversation?.isHeld)
      await new Promise<void>((goOn) => {
        this.whenEnded.set(conversation, goOn);
        setTimeout(goOn, ENDING_MS).unref();
        conversation.release();
      });
    return this.chats.command(chat.sessionKey ?? "", words);
  }

  /** Before a turn, only the words of a prompt show that it is from another session, as a subagent's report is. */
  private isMachines(prompt: string, { trigger = "user", inputProvenance, sessionKey = "" }: Run): boolean {
    const isRelayed = (inputProvenance?.kind ?? "external_user") !== "external_user" || prompt.startsWith(RELAYED);
    return trigger !== "user" || isRelayed || sessionKey.includes(":subagent:");
  }

  /** Each run of a job is a session of its own for us, though a heartbeat runs in the user's. */
  private conversationFor(run: Run): OpenClawConversation {
    const { sessionKey = "", sessionId = sessionKey, workspaceDir: cwd, inputProvenance } = run;
    const place = this.chats.isServed ? { cwd, chat: chatOf(chatKeyOf(run)), has_command: true } : { cwd };
    const job = jobOf(run);
    if (job) return new OpenClawConversation({ ...place, session: randomUUID(), job }, this.bridge);
    const spawner = sessionKey.includes(":subagent:") ? inputProvenance?.sourceSessionKey : undefined;
    const parent = this.byChat.get(this.parents.get(sessionKey) ?? spawner ?? "")?.caller;
    const caller = parent ? { ...parent, subagent: sessionId } : { ...place, session: sessionId };
    const conversation = this.bySession.get(sessionId) ?? new OpenClawConversation(caller, this.bridge);
    keep(this.bySession, sessionId, conversation);
    return conversation;
  }

  private async finish(conversation: OpenClawConversation, run: Run, isStopped: boolean): Promise<void> {
    const { caller } = conversation;
    await conversation.endTurn();
    if (caller.subagent) return;
    if (caller.job) await this.bridge.end([caller]);
    else if (isStopped) this.chats.waitForAnswer(caller.session, chatKeyOf(run));
  }
}
