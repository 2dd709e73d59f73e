import type { Adapter } from "./adapter";
import { claudeAdapter } from "./claude/hook";
import { hermesAdapter } from "./hermes/hook";

export const ADAPTERS: ReadonlyMap<string, Adapter> = new Map([
  ["hermes", hermesAdapter],
  ["claude", claudeAdapter],
]);
