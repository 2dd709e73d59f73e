export type Level = 0 | 1 | 2 | 3 | 4;

export function levelOf(count: number, { firstHint }: { firstHint: number }): Level {
  return Math.min(4, Math.max(0, count - firstHint + 1)) as Level;
}

/** What the agent is told to do at each level. */
export const ADVICE: Readonly<Record<Level, string>> = {
  0: "Debug as usual: find the cause before you try again.",
  1: "Switch to an approach that is different in kind, and tell the user what failed.",
  2: "Investigate before asking: search for the error, read the source, and verify your assumptions.",
  3:
    "Complete seven checks: read the whole error; search for it; read the code around it; confirm each assumption; " +
    "test the opposite theory; make a minimal reproduction; change tool or method. " +
    "Form three new hypotheses. Then you may ask the user.",
  4: "Last resort: build a minimal proof of concept, in isolation, on a different stack.",
};
