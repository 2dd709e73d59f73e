import { t } from "../../text/l10n";
import { wholeNumber, type Values } from "../settings";
import { SUBAGENT_TREE } from "../streaks/subagent-tree";
import { quoted, type StopRule } from "./rule";

export const SUBAGENT_TREE_SETTINGS = {
  subagentDepth: wholeNumber(4, [1, 100], "Stop when a subagent is started more than this many levels down."),
  nestedSubagents: wholeNumber(
    20,
    [2, 1000],
    "Stop when this many subagents are started below the second level within half an hour, or five times as many below the first.",
  ),
};

/** Leads that each start a few helpers are a common way to work, so the second level gets more room. */
const SECOND_LEVEL_ROOM = 5;

/** Stops subagents that hand their work on and on. Those that the main agent starts are never counted. */
export const subagentTree: StopRule<Values<typeof SUBAGENT_TREE_SETTINGS>> = {
  reason: "limit",
  id: SUBAGENT_TREE,
  warns: true,
  check({ growth, lookAhead, multiplier }, { subagentDepth, nestedSubagents }) {
    if (!growth) return undefined;
    const room = multiplier(SUBAGENT_TREE);
    // Many subagents start others at once, so the warning comes at half the limit.
    const limit = (nestedSubagents * room) / (1 + lookAhead);
    const isWide = growth.deep >= limit || growth.count >= limit * SECOND_LEVEL_ROOM;
    return isWide || growth.level + lookAhead > subagentDepth * room ? growth : undefined;
  },
  describe: (facts) => t("subagents keep starting subagents, {count} of them so far", quoted(facts)),
  explain: ({ subagentDepth: depth, nestedSubagents: nested }) =>
    t(
      "subagents nest more than {depth} levels deep, or within half an hour start {nested} below the second level or {all} in all",
      { depth, nested, all: nested * SECOND_LEVEL_ROOM },
    ),
  advise: ({ count }) =>
    `Subagents in this session have started ${count} more subagents. Start no more: do the work yourself, and report back.`,
};
