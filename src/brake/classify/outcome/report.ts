import type { Call } from "../../call";
import type { Intent } from "../intent";
import { markOf } from "../marks";
import { saysUnderWay, sendsToPeople, showsAdvance } from "./success";

/** What a wait or a check says about work that runs elsewhere. */
export interface Report {
  state?: "under-way" | "finished" | undefined;
  /** Equal for reports that differ only in times and durations. */
  mark: string;
}

const MAX_REPORT = 4000;
const MAX_SENTENCES = 600;
const OVER = "completed?|finished|done|succeeded|success(?:ful(?:ly)?)?|exited|terminated|closed|shutdown|failed|idle";
/** A field such as `"status": "completed"`, in a list of any length. */
const FINISHED_FIELD = new RegExp(`(?:status|state|phase|conclusion)\\W{1,6}(?:${OVER})\\b`, "i");
const FINISHED_LINE = new RegExp(`\\b(?:${OVER})\\b|完成|已结束`, "i");
const WHOLE_WORK = /\b(?:all|build|jobs?|tasks?|run|process|\w*agents?|workers?|pipeline|deploy\w*)\b|任务|全部/i;
const TIMES =
  /\d{4}-\d\d-\d\d|\d\d?:\d\d(?::[\d.]+)?|\b(?:[\d.]{1,12} ?(?:ms|s|secs?|seconds?|m|mins?|minutes?|h|hours?))+\b|(?:elapsed|\bage|uptime|duration|waited|seconds|_ms)\w{0,8}\W{1,4}[\d.]+/gi;
/** Says that nothing is left, in words that otherwise mean the opposite. */
const NONE_RUNNING =
  /\b(?:no|0|none|nothing)(?: \w+){0,3}? (?:running|active|pending|queued)\b|\b(?:running|active|pending|queued)\W{1,4}(?:0\b|false|\[\])/gi;
const RECEIPT_NUMBER = /(?<=(?:id|\bts)\W{1,4})\w[\w.-]*/gi;
const STATUS_COLUMN = /\b(?:STATUS|STATE|State)\b(?!\S)/;
const NOT_OVER = /\b(?:no|not|none|until|before|yet)\b|n't|\W(?:false|null)\b|未/i;

function isOver(line: string): boolean {
  return FINISHED_LINE.test(line) && !line.includes("...") && !NOT_OVER.test(line.replace("<none>", ""));
}

function stateOf(output: string, waits: boolean): Report["state"] {
  const rest = output.replace(NONE_RUNNING, "");
  // A wait speaks of its own waiting, whatever the work does.
  if (saysUnderWay(waits ? rest.replace(/waiting/gi, "") : rest)) return "under-way";
  if (rest !== output || FINISHED_FIELD.test(output)) return "finished";
  // In a log, "done" may be said of one step among many.
  const lines = output.trim().split("\n");
  const last = lines.at(-1) ?? "";
  const [header = "", ...rows] = lines;
  if (STATUS_COLUMN.test(header) && rows.length > 0 && rows.every(isOver)) return "finished";
  const isOfAll = WHOLE_WORK.test(last) || lines.slice(lines.length > 1 ? 1 : 0).every(isOver);
  const isLastWord = output.length <= MAX_SENTENCES && !NOT_OVER.test(last) && !showsAdvance(last);
  return isLastWord && isOfAll && FINISHED_LINE.test(last) ? "finished" : undefined;
}

export function reportOf(call: Call, intent: Intent): Report | undefined {
  const { tool, output, input } = call;
  const { waits } = intent;
  if (output === undefined || output.length > MAX_REPORT) return undefined;
  const state = stateOf(output, waits);
  // A timer says "done" of its own wait.
  const isOwnEnd =
    waits &&
    (tool !== "shell" || input.includes("echo")) &&
    state === "finished" &&
    !FINISHED_FIELD.test(output) &&
    !/\ball\b/i.test(output);
  const news = sendsToPeople(call, intent) ? output.replace(RECEIPT_NUMBER, "#") : output;
  return { state: isOwnEnd ? undefined : state, mark: markOf(news.replace(TIMES, "#")) };
}
