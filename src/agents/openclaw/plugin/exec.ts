import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

// `openclaw agent exec` loads plugins, but never activates them. So it has no hook runner, and calls no middleware.

/** A report that never comes must not stall the agent. */
const PATIENCE_MS = 20_000;

interface HookRuntime {
  initializeGlobalHookRunner(registry: Record<"hooks" | "typedHooks" | "plugins", never[]>): void;
}

export function isExec(): boolean {
  return process.argv.some((word, index, words) => word === "agent" && words[index + 1] === "exec");
}

/** The runner finds the hooks in the turn's own registry, so it needs none from us. */
export function startHooks(): void {
  const runtime = createRequire(import.meta.url)("openclaw/plugin-sdk/hook-runtime") as HookRuntime;
  runtime.initializeGlobalHookRunner({ hooks: [], typedHooks: [], plugins: [] });
}

/** OpenClaw may report a call only after the next response. That one's calls must wait, since the report may bring a stop. */
export class LateReports {
  ofEarlierResponses: Promise<unknown> = Promise.resolve();
  private ofLatest: Promise<void>[] = [];
  private readonly awaited = new Map<string, () => void>();

  /** Takes the calls of a new response. */
  expect(ids: string[]): void {
    this.ofEarlierResponses = Promise.race([Promise.all(this.ofLatest), sleep(PATIENCE_MS, undefined, { ref: false })]);
    this.ofLatest = ids.map((id) => new Promise((arrived) => this.awaited.set(id, arrived)));
  }

  arrived(id: string): void {
    this.awaited.get(id)?.();
    this.awaited.delete(id);
  }
}
