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
 * wording is plain. Every request pays for it, so it is terse: a hint gives its level's advice in full.
 */
export function defaultInstructions(policy: Policy, abilities: Abilities = EVERYTHING): string {
  const { limit, exhausted, namedLimit, guiLimit, firstHint, stalledMinutes, maxElements } = policy;
  const ifComputerUse = (text: string): string => (abilities.computerUse ? text : "");
  const debugging = abilities.debuggingSkill
    ? "Debug a first failure with the `systematic-debugging` skill, if installed.\n"
    : "";
  const computerUse = `## Computer use
Leave the GUI for the terminal when the same GUI action fails ${guiLimit} times, the accessibility tree has over ${maxElements} elements, a coordinate lies outside the screen, or the surface is canvas or WebGL. Looking, system dialogs, OAuth sign-in and drag and drop are always fine.

`;
  return `## Hard rules
1. After ${limit} identical failures, or ${exhausted} different attempts with one error, stop and ask the user.
2. Report failures at once; never change course silently.
3. Never retry a failed third-party sign-in: ask. Give long sign-ins to a subagent.
4. Stop and ask after ${stalledMinutes} minutes without progress.
${ifComputerUse("5. Terminal first: use screenshots and clicks only for what a terminal cannot do.\n")}
## Ladder for one error (hard rules win)
${debugging}- L1, ${firstHint} failures: change approach.
- L2, ${firstHint + 1} failures: search the error, read the source, verify assumptions.
- L3, ${firstHint + 2} failures: also reread the error, test the opposite, reproduce, switch tools. Form three hypotheses, then ask.
- L4, ${firstHint + 3}+ failures: build a minimal proof on another stack.

${ifComputerUse(computerUse)}## Failures no tool reports, or across sessions
Run \`brake check NAME\` before trying (exit 2: stop and ask), \`brake record NAME --error TEXT\` on failure (\`--kind auth\` for sign-ins${ifComputerUse(", `--kind gui` for clicks")}), \`brake reset NAME\` on success. A named action stops at ${namedLimit} failures. Only the user closes a stop.

## What not to learn
Save only what holds on another machine next month. Omit what this one lacks (save the remedy), claims that a tool is broken (save cause and fix), errors that cleared, one task's details, and what never worked.
`;
}
