import type { Adapter } from "./adapter";
import { claudeAdapter } from "./claude/hook";
import { codexAdapter } from "./codex/hook";
import { geminiAdapter } from "./gemini/hook";
import { hermesAdapter } from "./hermes/hook";

export const ADAPTERS: ReadonlyMap<string, Adapter> = new Map([
  ["hermes", hermesAdapter],
  ["claude", claudeAdapter],
  ["codex", codexAdapter],
  ["gemini", geminiAdapter],
]);
