import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import type { ModelUsage } from "../../brake/budget/spend";
import { asObject, asString, parseJson, type JsonObject } from "../../system/json";
import type { PluginEvent, PluginReply, Sender } from "./plugin-protocol";

// This runs inside an agent, as a part of its plugin. A throw there breaks the agent, so nothing here throws or rejects.

// `connect` writes these at the top of the plugin, so that a fork can use the plugin of its parent.
declare const BRAKE_AGENT: string;
declare const BRAKE_LAUNCHER: string;

/** For an event that cannot hold the agent. A hold ends by itself. */
const QUICK_MS = 20_000;

function start(args: string[], detached: boolean, env = process.env): ChildProcessWithoutNullStreams {
  // A host and a container may share this plugin, which names the launcher of the one that connected last.
  if (process.platform !== "win32")
    return spawn(existsSync(BRAKE_LAUNCHER) ? BRAKE_LAUNCHER : `${homedir()}/.agent-brake/bin/brake`, args, {
      env,
      detached,
    });
  const line = `""${BRAKE_LAUNCHER}" ${args.join(" ")}"`;
  return spawn("cmd.exe", ["/d", "/s", "/c", line], { env, windowsVerbatimArguments: true, windowsHide: true });
}

/** Carries a plugin's events to `brake hook`, and the replies back. */
export class Bridge {
  /** The responses that no event has carried yet. */
  private unreported: { sender: Sender; usage: ModelUsage }[] = [];
  private readonly running = new Set<Promise<PluginReply>>();
  /** The payloads of the hooks that have said that they hold the agent. */
  private readonly holding = new Set<JsonObject>();
  private complained = false;
  readonly agent = BRAKE_AGENT;

  /** `show` puts a line before the person at the agent. */
  constructor(private readonly show: (text: string) => void) {}

  spent(sender: Sender, usage: ModelUsage): void {
    this.unreported.push({ sender, usage });
  }

  /** A subagent's events carry its own responses. Its last one has no event, and so goes with the main agent's next. */
  private takeUsage({ session, subagent }: Sender): ModelUsage[] {
    const taken = this.unreported.filter(
      ({ sender }) => sender.session === session && (subagent === undefined || sender.subagent === subagent),
    );
    this.unreported = this.unreported.filter((response) => !taken.includes(response));
    return taken.map(({ usage }) => usage);
  }

  /** With a `signal`, the hook may hold the agent until that aborts. The reply is empty if anything goes wrong. */
  async ask(caller: Sender, { type, ...fields }: PluginEvent, signal?: AbortSignal): Promise<PluginReply> {
    const { session, ...place } = caller;
    // The launcher may skip the hook before a tool call.
    const gate = type === "before-tool";
    const usage = gate ? undefined : this.takeUsage(caller);
    const payload = { hook_event_name: type, session_id: session, ...place, pid: process.pid, usage, ...fields };
    const args = ["hook", BRAKE_AGENT, ...(gate ? ["--gate"] : [])];
    const reply: Promise<PluginReply> = this.run(args, payload, signal).catch((error: unknown) => this.complain(error));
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
    const reply = this.run(["plugin-chat"], { agent: BRAKE_AGENT, ...request }, undefined, env);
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

  private run(args: string[], payload: JsonObject, signal?: AbortSignal, env?: NodeJS.ProcessEnv): Promise<JsonObject> {
    if (signal?.aborted) return Promise.resolve({});
    return new Promise((settle, fail) => {
      const input = JSON.stringify(payload);
      // An agent that exits after its turn may signal its whole process group, and this hook has the last response.
      const hook = start(args, payload.hook_event_name === "turn-end", env);
      const finish = (reply: JsonObject | Error): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abandon);
        hook.kill();
        this.holding.delete(payload);
        if (reply instanceof Error) fail(reply);
        else settle(reply);
      };
      const abandon = (): void => finish({});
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
