import type { Adapter } from "./adapter";
import { claudeAdapter } from "./claude/hook";

export const ADAPTERS: ReadonlyMap<string, Adapter> = new Map([["claude", claudeAdapter]]);
