import { claudeConnector } from "./claude/connect";
import type { Connector } from "./connector";
import { hermesConnector } from "./hermes/connect";

export const CONNECTORS: ReadonlyMap<string, Connector> = new Map([
  ["hermes", hermesConnector],
  ["claude", claudeConnector],
]);
