import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { asString } from "../../../system/json";
import { keep } from "../../history/history";
import type { Bridge } from "../../kit/plugin-bridge";
import type { Api, Handled, Run, Transcripts } from "./host";

/** OpenClaw resolves this for its plugins. It is a constant, so that our bundler leaves it alone. */
const TRANSCRIPTS = "openclaw/plugin-sdk/session-transcript-runtime";
const POLL_MS = 1000;
/** Starts a turn whose whole reply is our notice, so the model is not asked. */
const ASKS_FOR_NOTICE = "[Agent Brake] Why has the turn ended?";

/** A session whose turn we have ended at a stop. Nothing is decided unless our log of it grows. */
interface Waiting {
  sessionKey: string;
  log?: string | undefined;
  size?: number | undefined;
}

interface OwnTurn {
  message: string;
  notice?: string;
}

/** A hash, since a chat's name may hold a phone number. */
export function chatOf(sessionKey: string): string {
  return createHash("sha256").update(sessionKey).digest("hex").slice(0, 16);
}

function sizeOf(file: string | undefined): number | undefined {
  return file === undefined ? undefined : statSync(file, { throwIfNoEntry: false })?.size;
}

/** What the Gateway does in its chats: it tells of a stop, takes `/brake`, and goes on after an answer. */
export class Chats {
  private readonly waiting = new Map<string, Waiting>();
  /** The turns that we have started and that have not begun, each with the notice that is its reply if it has one. */
  private sent: (OwnTurn & { sessionKey: string })[] = [];
  /** By chat, the notice that it has yet to be shown. */
  private readonly notices = new Map<string, string>();
  /** By chat, the messaging service from which a person last wrote. */
  private readonly providers = new Map<string, string>();
  private service: { api: Api; timer: NodeJS.Timeout } | undefined;
  private isPolling = false;

  constructor(private readonly bridge: Bridge) {}

  /** Without a Gateway there is one turn, and no chat. */
  get isServed(): boolean {
    return this.service !== undefined;
  }

  /** Turns are started from the plugin's service, since OpenClaw lets no hook of a finished turn start one. */
  serve(api: Api): void {
    clearInterval(this.service?.timer);
    this.service = { api, timer: setInterval(() => void this.poll(api), POLL_MS).unref() };
  }

  close(api: Api): void {
    if (this.service?.api !== api) return;
    clearInterval(this.service.timer);
    this.service = undefined;
  }

  heardFrom({ sessionKey = "", messageProvider = "webchat" }: Run): void {
    keep(this.providers, sessionKey, messageProvider);
  }

  /** A turn that a tool's result ends has no reply, so the notice is the reply to a turn of our own. */
  tell(sessionKey: string, notice: string): void {
    this.notices.set(sessionKey, notice);
  }

  /**
   * The reply reaches a messaging service, but OpenClaw's own interfaces show only the transcript. Writing there would
   * break a running turn, so it is done in our own.
   */
  async show(text: string, { agentId, sessionKey, sessionId }: Run): Promise<Handled> {
    await this.bridge.guarded(async () => {
      const transcripts = (await import(TRANSCRIPTS)) as Transcripts;
      await transcripts.appendAssistantMirrorMessageByIdentity({ agentId, sessionKey, sessionId, text });
    });
    return { handled: true, reply: { text } };
  }

  /** Whether we sent this prompt. It says so once. */
  takeOwn(sessionKey: string, prompt: string): OwnTurn | undefined {
    const own = this.sent.find((turn) => turn.sessionKey === sessionKey && prompt.includes(turn.message));
    this.sent = this.sent.filter((turn) => turn !== own);
    return own;
  }

  waitForAnswer(session: string, sessionKey: string): void {
    this.waiting.set(session, { sessionKey });
  }

  async command(sessionKey: string, words: string): Promise<string | undefined> {
    const reply = await this.bridge.chat({ words, chat: chatOf(sessionKey) });
    // The next poll starts the turn. One that began now would be broken by this command's reply.
    const goesOn = this.waiting.has(asString(reply.session) ?? "");
    return asString(goesOn ? reply.resumed : reply.text);
  }

  private async poll(api: Api): Promise<void> {
    if (this.isPolling) return;
    this.isPolling = true;
    await this.bridge.guarded(async () => {
      for (const [sessionKey, notice] of this.notices) {
        this.notices.delete(sessionKey);
        await this.startTurn(api, sessionKey, { message: ASKS_FOR_NOTICE, notice });
      }
      for (const [session, waiting] of this.waiting)
        if (waiting.size === undefined || waiting.size !== sizeOf(waiting.log))
          await this.lookAt(api, session, waiting);
    });
    this.isPolling = false;
  }

  private async lookAt(api: Api, session: string, waiting: Waiting): Promise<void> {
    waiting.size = sizeOf(waiting.log);
    const { watch, message } = await this.bridge.chat({ resume: session });
    waiting.log = asString(watch);
    if (waiting.log !== undefined) return;
    this.waiting.delete(session);
    if (typeof message === "string") await this.startTurn(api, waiting.sessionKey, { message });
  }

  private async startTurn(api: Api, sessionKey: string, own: OwnTurn): Promise<void> {
    this.sent.push({ ...own, sessionKey });
    // OpenClaw refuses a turn whose reply has no messaging service to go to, except in an agent's main chat.
    const deliver = sessionKey.endsWith(":main") || this.providers.get(sessionKey) !== "webchat";
    await api.runtime.subagent.run({ sessionKey, message: own.message, deliver });
  }
}
