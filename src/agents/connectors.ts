import { claudeConnector } from "./claude/connect";
import { codexConnector } from "./codex/connect";
import type { Connector } from "./connector";
import { geminiConnector } from "./gemini/connect";
import { hermesConnector } from "./hermes/connect";

export const CONNECTORS: ReadonlyMap<string, Connector> = new Map([
  ["hermes", hermesConnector],
  ["claude", claudeConnector],
  ["codex", codexConnector],
  ["gemini", geminiConnector],
]);
