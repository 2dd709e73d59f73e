import { defaultsOf, type Setting, type Values } from "./settings";

export const POLICY_SETTINGS = {
  limit: {
    type: "integer",
    default: 3,
    minimum: 2,
    maximum: 100,
    description: "Stop when the same call fails with the same result this many times, with no change between.",
  },
  exhausted: {
    type: "integer",
    default: 6,
    minimum: 2,
    maximum: 100,
    description: "Stop when different attempts meet the same error this many times.",
  },
  exhaustedWindow: {
    type: "integer",
    default: 12,
    minimum: 2,
    maximum: 1000,
    description: "Those attempts must fall within this many steps, reads not counted.",
  },
  namedLimit: {
    type: "integer",
    default: 3,
    minimum: 1,
    maximum: 100,
    description: "Stop a named action at this many `brake record` calls.",
  },
  guiLimit: {
    type: "integer",
    default: 2,
    minimum: 1,
    maximum: 100,
    description: "Send the agent to the terminal when the same GUI action fails this many times.",
  },
  firstHint: {
    type: "integer",
    default: 2,
    minimum: 1,
    maximum: 100,
    description: "The failure that reaches L1. Each further one climbs a level, up to L4.",
  },
  forgetAfterCalls: {
    type: "integer",
    default: 20,
    minimum: 2,
    maximum: 1000,
    description: "A streak ends after this many calls without its action.",
  },
  maxEvents: {
    type: "integer",
    default: 32,
    minimum: 8,
    maximum: 256,
    description: "How many failures a streak remembers, and how many streaks a session keeps.",
  },
} as const satisfies Record<string, Setting>;

/** Every number that the engine decides by. */
export type Policy = Values<typeof POLICY_SETTINGS>;

export const DEFAULT_POLICY: Policy = defaultsOf(POLICY_SETTINGS);
