import { join } from "node:path";
import { SHARE_ENV, Worker, type WorkerOptions } from "node:worker_threads";
import type { Environment, Home } from "../../store/settings/home";
import { language, t } from "../../text/l10n";
import { AS_THREAD, type Reply, type Request } from "./protocol";
import type { Tasks } from "./tasks";

export type TaskName = keyof Tasks;
/** The thread opens the home itself. */
export type ArgsOf<Name extends TaskName> = Tasks[Name] extends (home: Home, ...args: infer Args) => unknown
  ? Args
  : never;
export type ResultOf<Name extends TaskName> = Promise<Awaited<ReturnType<Tasks[Name]>>>;

interface Waiter {
  settle(value: unknown): void;
  fail(error: Error): void;
}

/** Runs tasks off the extension host's thread, in the order given. It starts with the first, and anew after a crash. */
export class Thread<News = never> {
  private worker: Worker | undefined;
  private readonly waiters = new Map<number, Waiter>();
  private requests = 0;
  private disposed = false;

  constructor(
    private readonly dist: string,
    private readonly env: Environment,
    private readonly hear?: (news: News) => void,
  ) {}

  run<Name extends TaskName>(task: Name, ...args: ArgsOf<Name>): ResultOf<Name> {
    return new Promise<unknown>((settle, fail) => {
      if (this.disposed) throw new Error(t("the window or page is closed"));
      const request: Request = { id: ++this.requests, task, args };
      (this.worker ??= this.start()).postMessage(request);
      this.waiters.set(request.id, { settle, fail });
    }) as ResultOf<Name>;
  }

  dispose(): void {
    this.disposed = true;
    void this.worker?.terminate();
  }

  private start(): Worker {
    // In a copy of the environment, Windows' `Path` would no longer answer to `PATH`.
    const env = this.env === process.env ? SHARE_ENV : { ...this.env };
    const options: WorkerOptions = { workerData: AS_THREAD, argv: [language()], execArgv: [], env };
    const worker = new Worker(join(this.dist, "extension-main.js"), options);
    let cause = new Error(t("a background thread ended before its work was done"));
    worker.on("message", (reply: Reply<News>) => this.receive(reply));
    worker.on("error", (error) => (cause = error));
    worker.on("exit", () => {
      this.worker = undefined;
      for (const waiter of this.waiters.values()) waiter.fail(cause);
      this.waiters.clear();
    });
    return worker;
  }

  private receive(reply: Reply<News>): void {
    if ("news" in reply) {
      if (!this.disposed) this.hear?.(reply.news);
      return;
    }
    const waiter = this.waiters.get(reply.id);
    this.waiters.delete(reply.id);
    if ("error" in reply) waiter?.fail(new Error(reply.error));
    else waiter?.settle(reply.value);
  }
}
