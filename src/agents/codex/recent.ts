import { asObject, parseJson } from "../../system/json";
import type { ReportedCall } from "../adapter";
import { linesFromEnd } from "../../system/reading/tail";
import { callOfItem, rejectedPatch, type Finished } from "./calls";
import { lineOf, type Line } from "./rollout";

/** What the end of the transcript adds to a hook's payload. */
export interface Recent {
  /** The id of the first request in the model's latest response. */
  batch: string | undefined;
  /** The call that was asked for, once it has finished. */
  call: Finished | undefined;
  /** The failures, in the latest two responses, for which Codex runs no hook. */
  missed: ReportedCall[];
}

const TOOL_LINE = /"type": ?"(?:\w+_call(?:_output)?|item_completed|exec_command_end|task_started)"/;
/** A line's type stands within this many characters of its start. */
const HEAD = 200;

/** The lines of this turn's latest two responses, in order, and as many more as it takes to find the call. */
function latestResponses(file: string | undefined, callId: string | undefined): Line[][] {
  const responses: Line[][] = [[]];
  let wanted = callId;
  for (const text of linesFromEnd(file)) {
    const line = TOOL_LINE.test(text.slice(0, HEAD)) ? lineOf(asObject(parseJson(text))) : undefined;
    if (!line) continue;
    if (line.type === "turn") break;
    if (line.type === "result" && responses[0]?.some(({ type }) => type === "request")) {
      if (responses.length >= 2 && wanted === undefined) break;
      responses.unshift([]);
    }
    if (line.id === wanted) wanted = undefined;
    responses[0]?.unshift(line);
  }
  return responses;
}

function batchOf(lines: Line[]): string | undefined {
  return lines.find((line) => line.type === "request")?.id;
}

function missedIn(lines: Line[]): ReportedCall[] {
  return lines.flatMap((line): ReportedCall[] => {
    if (line.type !== "result" && line.type !== "item") return [];
    const request = lines.filter((other) => other.type === "request").find(({ id }) => id === line.id);
    const call = line.type === "item" ? callOfItem(line.item) : request && rejectedPatch(request.input, line.output);
    if (!call || call.ok || call.cancelled || call.tool === "shell") return [];
    return [{ ...call, id: line.id, at: line.at || Date.now(), batch: batchOf(lines) }];
  });
}

export function readRecent(file: string | undefined, callId?: string): Recent {
  const responses = latestResponses(file, callId);
  const found = responses.flat().find((line) => line.type === "item" && line.id === callId);
  return {
    batch: batchOf(responses.at(-1) ?? []),
    call: found?.type === "item" ? callOfItem(found.item) : undefined,
    missed: responses.slice(-2).flatMap(missedIn),
  };
}

/** A script that outlasts its yield time goes on in the background, and the model is asked again. */
export function hasMovedOn(file: string | undefined, batch: string | undefined): boolean {
  const lines = latestResponses(file, undefined).at(-1) ?? [];
  const count = (type: Line["type"]): number => lines.filter((line) => line.type === type).length;
  return batch !== undefined && (batchOf(lines) !== batch || count("result") >= count("request"));
}
