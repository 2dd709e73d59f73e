import type { Call } from "../../call";
import { fingerprint } from "../../../text/fingerprint";
import { isCheckRun, wordsOf, type Intent } from "../intent";
import { hasTrait, setOf } from "../../../shell/programs";
import { endsOf } from "./lines";
import { withoutVolatile } from "./mask";

/** Words in the names of tools that show the state of something that runs by itself. */
const MONITOR_WORDS = setOf(
  "status output logs log process job jobs progress stdin monitor health check snapshot screenshot",
);
const UNDER_WAY =
  /(?<![a-z])(?:running|pending|queued|(?:in)?progress|waiting|building|starting|processing|deploying|creating|provisioning|scheduled)(?![a-z])|[进進运運执執]行中|等待|正在|not (?:yet|ready|finished|done|complete)|"(?:done|ready|finished|complete)": ?false|\b\d\d?%/i;
const CHECK_WORDS = setOf("status state check checks ready health describe show get view job");
const LOG_FILE = /(?<!console\\?)\.log\b/;
/** Numbers beside these words tell how far the work has come. */
const ADVANCES =
  /\d%|\d(?:\/| of )\d+(?![/\d])|\b(?:remain|left|processed|migrated|batch|page|offset|cursor|epoch|step|rows)/i;
/** Words for calls that send something to people. Repeating those is not taken to be deliberate. */
const TO_PEOPLE = setOf("comment comments message mail email reply notify notification sms slack tweet chat");
/** Words for calls that go one step further each time, send something, or take a measurement. */
const CUMULATIVE = setOf(
  "pop drop dequeue consume receive undo redo rollback down next previous more step skip increment press keyevent keys scroll swipe " +
    "post send measure enqueue trigger bench benchmark perf timing",
);
/** Output that is no more than a measured time. Times are masked, so each run of it looks like the last. */
const TIMING = /^\W*(?:(?:took|elapsed|latency|time|total|duration)\W+){0,3}[\d.]+ ?m?s\s*$/i;
/** Longer output is a document rather than a status report, even if it contains a status word. */
const MAX_REPORT = 600;

/** How tests and checks say that all is well. */
const PASSES =
  /\b(?:pass(?:ed|ing|es)?|all (?:\w+ ){0,2}(?:ok|good|green|clean)|(?:no|0) (?:\w+ )?(?:issues|problems|errors|failures|failed|offenses))\b|^ok\s+\S|^OK \(|\bbuild succe(?:ss|eded)|通过|[✓✔]/im;
/** A script's verdict. From a tool or a server, these words are only a receipt. */
const VERDICT = /^(?:OK|SUCCESS)$/m;

export function saysUnderWay(text: string): boolean {
  return UNDER_WAY.test(text);
}

export function showsAdvance(text: string): boolean {
  return ADVANCES.test(text);
}

/** Whether a tool sends something to people, so that its reply is only a receipt. */
export function sendsToPeople({ tool, name }: Call, { effect }: Intent): boolean {
  return tool === "other" && effect === "run" && wordsOf(name).some((word) => TO_PEOPLE.has(word));
}

/** Whether a successful call is a test or a check, by its name or by what it printed. */
export function isPassingCheck(call: Call, { main, effect, edits }: Intent): boolean {
  if (effect !== "run" || edits) return false;
  const named = call.tool === "shell" ? main : [{ program: call.name, args: [], redirects: [] }];
  const report = call.output?.slice(-MAX_REPORT) ?? "";
  const isScript = call.tool === "shell" && !main.some((command) => hasTrait(command, "fetches"));
  return named.some(isCheckRun) || PASSES.test(report) || (isScript && VERDICT.test(report));
}

/** A hash of the output without its timings. It is undefined when we know too little to compare two calls. */
export function resultOf(call: Call): string | undefined {
  // If only an edit's path is known, we cannot tell whether two edits are the same.
  if (call.output === undefined || call.gui || (call.tool === "edit" && !call.input.includes(" "))) return undefined;
  const ends = endsOf(call.output);
  const text = call.tool === "shell" ? ends.replace(/\b\d[\d.]{0,12} ?m?s\b/g, "") : ends;
  return fingerprint(ends === call.output ? text : `${call.output.length}\n${text}`);
}

/** For a short reply of a call that does something: its words, and the sum of its numbers, without ids and times. */
export function shapeOf(call: Call, { effect, main }: Intent): { hash: string; sum: number } | undefined {
  const acts = effect === "run" || call.tool === "other" || main.some((command) => hasTrait(command, "fetches"));
  const { output = "" } = call;
  if (!acts || call.gui || output.length > MAX_REPORT || !/\d/.test(output) || ADVANCES.test(output)) return undefined;
  const text = withoutVolatile(output.replace(/\d{6,}\.\d+|(?<=id\W{1,4})[\w-]{6,}/gi, "#"), call.input);
  const sum = (text.match(/\d+/g) ?? []).reduce((total, number) => total + Number(number), 0);
  return { hash: fingerprint(text.replace(/\d+/g, "#")).slice(0, 8), sum };
}

/** Whether a call asks for the status of something that runs by itself. */
export function asksForState(call: Call, { main, effect }: Intent): boolean {
  const isCheck = (word: string): boolean => wordsOf(word).some((part) => CHECK_WORDS.has(part));
  if (call.tool !== "shell") return effect === "read" || isCheck(call.name);
  return effect === "read" || main.some(({ program, args }) => [program, ...args.slice(0, 3)].some(isCheck));
}

/** Whether a call watches something that changes by itself, so that asking again is no repetition. */
export function isWatching(call: Call, { main, edits }: Intent): boolean {
  if (edits || main.some(({ args }) => args.slice(0, 2).some((arg) => arg === "create" || TO_PEOPLE.has(arg))))
    return false;
  if (call.tool === "other" && wordsOf(call.name).some((word) => MONITOR_WORDS.has(word))) return true;
  if (call.tool === "shell" && main.length === 0) return true;
  if (call.tool === "search" || main.some((command) => hasTrait(command, "searches")))
    return LOG_FILE.test(call.input.slice(0, 400));
  const isStatus = (word: string): boolean =>
    LOG_FILE.test(word) || /(?:status|\bhealth(?:z|check)?)$|^-(?:tail|wait)$/i.test(word);
  if (main.some((command) => hasTrait(command, "monitors") || [command.program, ...command.args].some(isStatus)))
    return true;
  if (call.tool === "read" && LOG_FILE.test(call.input.slice(0, 400))) return true;
  const { output = "" } = call;
  return output.length <= MAX_REPORT && UNDER_WAY.test(output) && !output.includes(" = ");
}

/** Whether repeating a call has a further effect each time, although its reply stays the same. */
export function isCumulative(call: Call, { main, effect }: Intent): boolean {
  if (call.output !== undefined && call.output.length < 80 && TIMING.test(call.output)) return true;
  if (effect !== "run") return false;
  const input = call.input.slice(0, 200);
  // Only the first few words are checked, since the same word inside a script or a message means nothing.
  const words = main.flatMap(({ program, args }) => [program, ...args.slice(0, 4)]).filter((word) => !/\s/.test(word));
  const said =
    call.tool === "shell"
      ? words.join(" ").replace("-XPOST", "post")
      : `${call.name} ${input.replace(/"\w+":|"[^"]* [^"]*"/g, "")}`;
  const named = wordsOf(call.tool === "shell" ? said : call.name);
  if (named.some((word) => TO_PEOPLE.has(word)) && !named.some((word) => word === "next" || word === "pop"))
    return false;
  return input.startsWith("time ") || wordsOf(said).some((word) => CUMULATIVE.has(word));
}
