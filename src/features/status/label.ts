import { basename } from "node:path";
import { agentName } from "../../agents/names";
import { quote } from "../../text/quote";
import { excerpt } from "../../text/excerpt";

/** As in `Claude Code in shop (“Fix the build”)`. */
export function sessionLabel(
  origin: { agent: string; cwd?: string | undefined; job?: string | undefined } | undefined,
  prompt?: string,
): string {
  const place = origin?.cwd ? ` in ${excerpt(basename(origin.cwd), 40)}` : "";
  const job = origin?.job === undefined ? "" : `, job ${quote(excerpt(origin.job, 40))}`;
  return `${agentName(origin?.agent ?? "")}${place}${job}${prompt ? ` (${quote(prompt)})` : ""}`;
}
