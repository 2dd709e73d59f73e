import type { Call } from "../../call";
import type { Intent } from "../intent";
import { tagKindOf } from "../../../text/tags";
import { ownCommandOf } from "../../../shell/own-command";
import { endsOf } from "./lines";

// An agent may join our commands to its work, as in `brake check build && make && brake reset build`.

const WRONG_CALL = 64;

/**
 * Removes our command's output from a call. Returns undefined if the call did no other work, or that work did not run
 * or is counted as a named action.
 */
export function withoutOwnPart(call: Call, { commands, main }: Intent): Call | undefined {
  if (call.output === undefined || call.exitCode === WRONG_CALL || main.some(ownCommandOf)) return undefined;
  const lines = endsOf(call.output).split("\n");
  const kinds = lines.map(tagKindOf);
  const verbs = commands.map((command) => ownCommandOf(command)?.verb);
  const refused = kinds.includes("stop") || (verbs.includes("check") && !call.ok && !kinds.includes("go"));
  const recordsIt = verbs.lastIndexOf("record") > commands.findIndex((command) => main.includes(command));
  if (refused || (recordsIt && !kinds.includes("reset"))) return undefined;
  return { ...call, output: lines.filter((_, index) => kinds[index] === undefined).join("\n") };
}
