import { auth } from "./auth";
import { exhausted } from "./exhausted";
import { limit } from "./limit";
import type { StopRule } from "./rule";
import { stalled } from "./stalled";

/** The rules over a streak of failures. The first that applies gives the reason. */
export const STOP_RULES: readonly StopRule[] = [auth, limit, exhausted, stalled];
