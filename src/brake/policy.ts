import { defaultsOf, type Setting, type Values } from "./settings";

export const POLICY_SETTINGS = {
  preset: {
    type: "string",
    default: "balanced",
    enum: ["balanced", "strict", "advisory"],
    description:
      "`balanced` stops repetition without progress. `strict` also stops an action at `limit` failures of any kind. `advisory` only hints.",
  },
  ignore: {
    type: "array",
    default: [],
    description:
      "Commands that are never counted, hinted or stopped. `*` stands for any text; for another tool, give its name and then its input.",
  },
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
  grinding: {
    type: "integer",
    default: 5,
    minimum: 2,
    maximum: 100,
    description: "Stop when small tweaks of one command meet the same error this many times.",
  },
  cycle: {
    type: "integer",
    default: 3,
    minimum: 2,
    maximum: 100,
    description: "Stop when a successful call gives the same result this many times, with nothing new between.",
  },
  authLimit: {
    type: "integer",
    default: 1,
    minimum: 1,
    maximum: 100,
    description: "Stop when a sign-in to a third party fails this many times.",
  },
  stalledMinutes: {
    type: "number",
    default: 5,
    minimum: 0.01,
    maximum: 1440,
    description: "Stop when one error has lasted this long, with nothing but reads succeeding.",
  },
  stalledFailures: {
    type: "integer",
    default: 3,
    minimum: 2,
    maximum: 100,
    description: "That error must have come at least this many times.",
  },
  pollLimit: {
    type: "integer",
    default: 30,
    minimum: 2,
    maximum: 1000,
    description:
      "Stop when a poll has failed the same way this many times, or has been repeated this often without a pause.",
  },
  pollSeconds: {
    type: "number",
    default: 45,
    minimum: 1,
    maximum: 3600,
    description: "A successful call that is repeated after this long counts as polling, not as a cycle.",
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
  maxElements: {
    type: "integer",
    default: 500,
    minimum: 1,
    maximum: 100000,
    description: "Send the agent to the terminal when a window's accessibility tree has more elements than this.",
  },
  guiFlagMinutes: {
    type: "number",
    default: 10,
    minimum: 0.01,
    maximum: 1440,
    description: "How long clicks and keys stay refused in a window after a red flag.",
  },
  firstHint: {
    type: "integer",
    default: 2,
    minimum: 1,
    maximum: 100,
    description: "The failure that reaches L1. Each further one climbs a level, up to L4.",
  },
  movedOnSteps: {
    type: "integer",
    default: 3,
    minimum: 1,
    maximum: 1000,
    description: "After this many other successes the agent has moved on from a failure, and is reminded to report it.",
  },
  advisoryFailures: {
    type: "integer",
    default: 3,
    minimum: 2,
    maximum: 100,
    description: "With `advisory`: hint when one tool fails this many times in a row.",
  },
  advisoryWindow: {
    type: "integer",
    default: 5,
    minimum: 2,
    maximum: 1000,
    description: "With `advisory`: those failures must fall within this many steps.",
  },
  advisoryCooldown: {
    type: "integer",
    default: 8,
    minimum: 0,
    maximum: 1000,
    description: "With `advisory`: the steps before the same tool gets that hint again.",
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
