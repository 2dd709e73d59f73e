import { exhausted } from "./exhausted";
import { limit } from "./limit";
import type { StopRule } from "./rule";

/** The first rule that applies gives the reason. */
export const STOP_RULES: readonly StopRule[] = [limit, exhausted];
