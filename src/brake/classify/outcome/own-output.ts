import type { Call } from "../../call";
import type { Intent } from "../intent";
import { ADVICE } from "../../hints/ladder";
import { ownCommandOf } from "../../../shell/own-command";
import { endsOf } from "./lines";

// An agent may join our commands to its work, as in `brake check build && make && brake reset build`.

const WRONG_CALL = 64;
const RESET = /” (?:is reset|had no count)\.\r?$/m;
const OUR_LINE = /^(?:“.*”: count \d+, level L?\d\.|Go on\.|The user answered: .*)\r?$/;

function isOurs(line: string): boolean {
  const advises = Object.values(ADVICE).some((advice) => advice !== "" && line.includes(advice));
  return advises || OUR_LINE.test(line) || RESET.test(line);
}

/** The call without what we printed. Undefined if it did no other work, or if that did not run or is counted by name. */
export function withoutOwnPart(call: Call, { commands, main }: Intent): Call | undefined {
  if (call.output === undefined || call.exitCode === WRONG_CALL || main.some(ownCommandOf)) return undefined;
  const output = endsOf(call.output);
  const verbs = commands.map((command) => ownCommandOf(command)?.verb);
  const refused = /^STOP\b/m.test(output) || (verbs.includes("check") && !call.ok && !output.includes("Go on."));
  const recordsIt = verbs.lastIndexOf("record") > commands.findIndex((command) => main.includes(command));
  if (refused || (recordsIt && !RESET.test(output))) return undefined;
  const lines = output.split("\n").filter((line) => !isOurs(line));
  return { ...call, output: lines.join("\n") };
}
