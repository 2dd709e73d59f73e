import { ADVICE } from "./hints/ladder";
import type { Policy } from "./policy";

/** Agents move a longer hook text into a file, and show the model only its opening. */
export const MAX_CONTEXT = 9000;

/** What only some agents can do. The others are not told of it, since each request pays for the text. */
export interface Abilities {
  computerUse?: boolean;
  /** It comes with the skill `systematic-debugging`. */
  debuggingSkill?: boolean;
}

const EVERYTHING: Abilities = { computerUse: true, debuggingSkill: true };

/**
 * The default self-regulation.md. An agent may drop a whole context file for one phrase such as "you must report", so the
 * wording is plain and short.
 */
export function defaultInstructions(policy: Policy, abilities: Abilities = EVERYTHING): string {
  const { limit, exhausted, namedLimit, guiLimit, firstHint, stalledMinutes, maxElements } = policy;
  const ifComputerUse = (text: string): string => (abilities.computerUse ? text : "");
  const debugging = abilities.debuggingSkill ? ": use the `systematic-debugging` skill where it is installed" : "";
  const computerUse = `## Computer use

Leave the GUI for the terminal when the same GUI action fails ${guiLimit} times, the accessibility tree has over ${maxElements} elements, a coordinate lies outside the screen, or the surface is canvas or WebGL. Looking, system dialogs, OAuth sign-in and drag and drop are always fine.

`;
  return `# Self-regulation

## Hard rules

1. After ${limit} identical failures, stop and ask the user. Do the same when ${exhausted} different attempts meet one error.
2. Report a failure at once. Never change course in silence.
3. Never retry a failed third-party sign-in: stop and ask. Hand a sign-in of many steps to a subagent from the start.
4. Stop and ask after ${stalledMinutes} minutes without progress.
${ifComputerUse("5. Terminal first: use screenshots and clicks only for what a terminal cannot do.\n")}
## The ladder

A first failure is ordinary debugging${debugging}. While different attempts meet the same error:

- L1, ${firstHint} failures: ${ADVICE[1]}
- L2, ${firstHint + 1} failures: ${ADVICE[2]}
- L3, ${firstHint + 2} failures: ${ADVICE[3]}
- L4, ${firstHint + 3} or more failures: ${ADVICE[4]}

Where a hard rule and the ladder both apply, the hard rule wins.

${ifComputerUse(computerUse)}## The brake command

Failed tool calls are counted for you. For a failure that no tool reports, or work that spans sessions, name the action:

- \`brake check NAME\` before an attempt. Exit 2 means stop and ask the user.
- \`brake record NAME --error "what went wrong"\` after a failure; add \`--kind auth\` for a sign-in${ifComputerUse(" or `--kind gui` for a click")}. A named action stops at ${namedLimit} failures.
- \`brake reset NAME\` after a success.

Only the user closes a stop.

## What not to learn

Before saving a skill or memory, ask: would this still hold on another machine, next month? Leave out:

- Failures of this machine's setup. Save the remedy: what to install or set.
- Claims that a tool is broken. Save the symptom, its cause and the fix.
- Errors that cleared by themselves. Save the retry technique at most.
- Details of one task, such as ticket numbers and pasted errors. Save the general technique.
- Attempts that never worked. Save only what is known to work.
`;
}
