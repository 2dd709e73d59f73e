import { claudeConnector } from "./claude/connect";
import type { Connector } from "./connector";

export const CONNECTORS: ReadonlyMap<string, Connector> = new Map([["claude", claudeConnector]]);
