// Release 0.1.0 wrote no tags, and transcripts keep its words for good. These patterns never follow a rewording.

const COMMAND_LINES: [string, RegExp][] = [
  ["stop", /^STOP\b/],
  ["go", /(?:^|counted\. )Go on\.\r?$/],
  ["reset", /” (?:is reset|had no count)\.\r?$/],
  ["note", /^“.*”: count \d+, level L?\d\.\r?$/],
  ["note", /Debug as usual: find|Switch to an approach that is different in kind|Investigate before asking: /],
  ["note", /Complete seven checks: |Last resort: build a minimal proof/],
];
const STOP_MESSAGE = /\[Agent Brake\] (?:Stopped:|The user stopped the agent after) (.*)/;
const STOP_REASONS: [string, RegExp][] = [
  ["cycle", /” gave the same result /],
  ["auth", /^the sign-in/],
  ["limit", / failed\b/],
];

/** The tag that a line of `brake check`, `record` or `reset` would have today. */
export function untaggedKind(line: string): string | undefined {
  return COMMAND_LINES.find(([, wording]) => wording.test(line))?.[0];
}

/** The reason of the stop that a line tells of. All rules that count failures read as `limit`, and the gate as `settings`. */
export function untaggedStopReason(line: string): string | undefined {
  const told = STOP_MESSAGE.exec(line)?.[1];
  return told && (STOP_REASONS.find(([, wording]) => wording.test(told))?.[0] ?? "settings");
}
