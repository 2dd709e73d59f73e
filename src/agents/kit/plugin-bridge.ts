import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import type { ModelUsage, ReportedUsage } from "../../brake/budget/spend";
import { asObject, asString, parseJson, type JsonObject } from "../../system/json";
import type { PluginEvent, PluginReply, Sender } from "./plugin-protocol";

// This runs inside an agent, as a part of its plugin. A throw there breaks the agent, so nothing here throws or rejects.

// `connect` writes these at the top of the plugin, so that a fork can use the plugin of its parent.
declare const BRAKE_AGENT: string;
declare const BRAKE_LAUNCHER: string;

/** For an event that cannot hold the agent. A hold ends by itself. */
const QUICK_MS = 20_000;
/** While no hook works, this many responses wait for one that does. */
const MAX_UNREPORTED = 2000;

interface Response {
  sender: Sender;
  usage: ReportedUsage;
}

interface Running {
  /** With this, the hook may hold the agent until it aborts. */
  signal?: AbortSignal | undefined;
  env?: NodeJS.ProcessEnv;
  /** The hook has ended without a sign that it recorded the event. */
  onUnheard?: () => void;
}

function start(args: string[], { signal, env = process.env }: Running): ChildProcessWithoutNullStreams {
  if (process.platform !== "win32") {
    // A host and a container may share this plugin, which names the launcher of the one that connected last.
    const launcher = existsSync(BRAKE_LAUNCHER) ? BRAKE_LAUNCHER : `${homedir()}/.agent-brake/bin/brake`;
    // An agent that exits may signal its whole process group, just as we report its last turn. Only a hold should end so.
    return spawn(launcher, args, { env, detached: !signal });
  }
  const line = `""${BRAKE_LAUNCHER}" ${args.join(" ")}"`;
  return spawn("cmd.exe", ["/d", "/s", "/c", line], { env, windowsVerbatimArguments: true, windowsHide: true });
}

/** Carries a plugin's events to `brake hook`, and the replies back. */
export class Bridge {
  /** The responses that no hook has taken yet. */
  private unreported: Response[] = [];
  private readonly running = new Set<Promise<PluginReply>>();
  /** The payloads of the hooks that have said that they hold the agent. */
  private readonly holding = new Set<JsonObject>();
  private complained = false;
  readonly agent = BRAKE_AGENT;

  /** `show` puts a line before the person at the agent. */
  constructor(private readonly show: (text: string) => void) {}

  spent(sender: Sender, usage: ModelUsage): void {
    this.unreported.push({ sender, usage: { ...usage, id: randomBytes(6).toString("base64url") } });
  }

  /** A subagent's events carry its own responses. Its last one has no event, and so goes with the main agent's next. */
  private takeResponses({ session, subagent }: Sender): Response[] {
    const taken = this.unreported.filter(
      ({ sender }) => sender.session === session && (subagent === undefined || sender.subagent === subagent),
    );
    this.unreported = this.unreported.filter((response) => !taken.includes(response));
    return taken;
  }

  /** With a `signal`, the hook may hold the agent until that aborts. The reply is empty if anything goes wrong. */
  async ask(caller: Sender, { type, ...fields }: PluginEvent, signal?: AbortSignal): Promise<PluginReply> {
    const { session, ...place } = caller;
    // The launcher may skip the hook before a tool call.
    const gate = type === "before-tool";
    const taken = gate ? [] : this.takeResponses(caller);
    const usage = gate ? undefined : taken.map((response) => response.usage);
    // They go with the next event again. If this hook did count them, their ids tell the next one so.
    const onUnheard = (): void => {
      this.unreported = [...taken, ...this.unreported].slice(-MAX_UNREPORTED);
    };
    const payload = { hook_event_name: type, session_id: session, ...place, pid: process.pid, usage, ...fields };
    const args = ["hook", BRAKE_AGENT, ...(gate ? ["--gate"] : [])];
    const reply: Promise<PluginReply> = this.run(args, payload, { signal, onUnheard }).catch((error: unknown) =>
      this.complain(error),
    );
    this.running.add(reply);
    return reply.finally(() => this.running.delete(reply));
  }

  isHolding({ session }: Sender): boolean {
    return [...this.holding].some((payload) => payload.session_id === session);
  }

  /** Passes on `/brake` from a chat, or asks whether a stopped session should go on. */
  chat(request: object): Promise<JsonObject> {
    // `brake` closes no stop for an agent, and this process is one.
    const env = { ...process.env, BRAKE_FOR_USER: "1" };
    const reply = this.run(["plugin-chat"], { agent: BRAKE_AGENT, ...request }, { env });
    return reply.catch((error: unknown) => this.complain(error));
  }

  /** Runs a part of the plugin. If that fails, the fault is logged and the agent goes on. */
  async guarded<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      await this.ask({ session: "none" }, { type: "fault", text: String(error) });
      return undefined;
    }
  }

  /** Ends these sessions, after the events that are under way. */
  async end(callers: Sender[]): Promise<void> {
    await Promise.all(this.running);
    await Promise.all(callers.map((caller) => this.ask(caller, { type: "end" })));
  }

  tell(text: string | undefined): void {
    try {
      if (text) this.show(text);
    } catch {
      // There is no other way to the person.
    }
  }

  /** Without a working hook there is no log to write to either. */
  private complain(error: unknown): JsonObject {
    const cause = error instanceof Error ? error.message : String(error);
    if (!this.complained) this.tell(`Agent Brake is not watching, as its hook failed: ${cause}. Run: brake doctor`);
    this.complained = true;
    return {};
  }

  private run(args: string[], payload: JsonObject, running: Running): Promise<JsonObject> {
    const { signal, onUnheard } = running;
    if (signal?.aborted) {
      onUnheard?.();
      return Promise.resolve({});
    }
    return new Promise((settle, fail) => {
      const input = JSON.stringify(payload);
      const hook = start(args, running);
      let isOver = false;
      /** Without a reply, we have given the hook up. */
      const finish = (reply?: JsonObject | Error): void => {
        if (isOver) return;
        isOver = true;
        clearTimeout(timer);
        signal?.removeEventListener("abort", abandon);
        hook.kill();
        const hasHeld = this.holding.delete(payload);
        if (!hasHeld && (!reply || reply instanceof Error)) onUnheard?.();
        if (reply instanceof Error) fail(reply);
        else settle(reply ?? {});
      };
      const abandon = (): void => finish();
      const timer = signal ? undefined : setTimeout(() => finish(new Error("it did not answer")), QUICK_MS);
      signal?.addEventListener("abort", abandon);

      let output = "";
      hook.stdout.setEncoding("utf8").on("data", (text: string) => (output += text));
      hook.stderr.setEncoding("utf8").on("data", (text: string) => {
        const notice = asString(asObject(parseJson(text))?.held);
        if (notice && !hook.killed) this.holding.add(payload);
        this.tell(notice);
      });
      hook.on("error", finish);
      hook.on("close", (status) => {
        const reply = asObject(parseJson(output));
        finish(reply ?? (status === 0 ? {} : new Error(`it exited with ${status ?? "a signal"}`)));
      });
      // A hook that ends without reading its input says why by its status.
      hook.stdin.on("error", () => undefined).end(input);
    });
  }
}
