import { AUTH_SETTINGS } from "./rules/auth";
import { CYCLE_SETTINGS } from "./rules/cycle";
import { EXHAUSTED_SETTINGS } from "./rules/exhausted";
import { FRESH_START_SETTINGS } from "./rules/fresh-start";
import { IDLE_SETTINGS } from "./rules/idle";
import { NOTHING_WORKS_SETTINGS } from "./rules/nothing-works";
import { SENT_BACK_SETTINGS } from "./rules/sent-back";
import { IDLE_TURNS_SETTINGS } from "./rules/idle-turns";
import { NOTHING_NEW_SETTINGS } from "./rules/nothing-new";
import { SUBAGENT_TREE_SETTINGS } from "./rules/subagent-tree";
import { WAITING_SETTINGS } from "./rules/waiting";
import { LIMIT_SETTINGS } from "./rules/limit";
import { STALLED_SETTINGS } from "./rules/stalled";
import { amount, defaultsOf, wholeNumber, type Setting, type Values } from "./settings";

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
  ...LIMIT_SETTINGS,
  ...EXHAUSTED_SETTINGS,
  ...CYCLE_SETTINGS,
  ...AUTH_SETTINGS,
  ...STALLED_SETTINGS,
  ...NOTHING_WORKS_SETTINGS,
  ...IDLE_SETTINGS,
  ...FRESH_START_SETTINGS,
  ...SENT_BACK_SETTINGS,
  ...NOTHING_NEW_SETTINGS,
  ...WAITING_SETTINGS,
  ...IDLE_TURNS_SETTINGS,
  ...SUBAGENT_TREE_SETTINGS,
  namedLimit: wholeNumber(3, [1, 100], "Stop a named action at this many `brake record` calls."),
  guiLimit: wholeNumber(2, [1, 100], "Send the agent to the terminal when the same GUI action fails this many times."),
  maxElements: wholeNumber(
    500,
    [1, 100000],
    "Send the agent to the terminal when a window's accessibility tree has more elements than this.",
  ),
  guiFlagMinutes: amount(10, [0.01, 1440], "How long clicks and keys stay refused in a window after a red flag."),
  firstHint: wholeNumber(2, [1, 100], "The failure that reaches L1. Each further one climbs a level, up to L4."),
  movedOnSteps: wholeNumber(
    3,
    [1, 1000],
    "After this many other successes the agent has moved on from a failure, and is reminded to report it.",
  ),
  advisoryFailures: wholeNumber(3, [2, 100], "With `advisory`: hint when one tool fails this many times in a row."),
  advisoryWindow: wholeNumber(5, [2, 1000], "With `advisory`: those failures must fall within this many steps."),
  advisoryCooldown: wholeNumber(8, [0, 1000], "With `advisory`: the steps before the same tool gets that hint again."),
  forgetAfterCalls: wholeNumber(20, [2, 1000], "A streak ends after this many calls without its action."),
  maxEvents: wholeNumber(32, [8, 256], "How many failures a streak remembers, and how many streaks a session keeps."),
} as const satisfies Record<string, Setting>;

/** Every number that the engine decides by. */
export type Policy = Values<typeof POLICY_SETTINGS>;

export const DEFAULT_POLICY: Policy = defaultsOf(POLICY_SETTINGS);
