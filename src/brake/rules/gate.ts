import { quote } from "../../text/quote";
import type { StopRule } from "./rule";

export const dangerous: StopRule = {
  reason: "dangerous",
  describe: ({ action, error }) => `a write to ${quote(action)} looks dangerous: ${quote(error)}`,
  explain: () => 'it is about to save something that the scan finds dangerous, and "gateScan" is "enforce"',
};

export const settings: StopRule = {
  reason: "settings",
  describe: ({ action, error }) => `a call would change the brake's own ${action}: ${quote(error)}`,
  explain: () => "it is about to change the brake's settings, instructions or state",
};
