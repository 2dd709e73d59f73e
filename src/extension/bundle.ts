import { workerData } from "node:worker_threads";
import { AS_THREAD } from "./background/protocol";

// The host and its threads need nearly the same code, so they share one bundle. Each runs only its own half, and a
// thread could not run the host's: it has no `vscode`.

export function loadMain(): Promise<typeof import("./main")> {
  return import("./main");
}

if (workerData === AS_THREAD) void import("./background/worker");
