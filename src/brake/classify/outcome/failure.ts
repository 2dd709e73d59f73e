import type { CheckName } from "../../check-meanings";
import type { Call } from "../../call";
import { excerpt } from "../../../text/excerpt";
import { fingerprint } from "../../../text/fingerprint";
import { hasTrait } from "../../../shell/programs";
import type { Applied } from "../../checks";
import { isCheckRun, type Intent } from "../intent";
import { sampleWords } from "../../streaks/word-sample";
import { errorsOf, type Errors } from "./errors";
import { endsOf, linesOf } from "./lines";
import { withoutNumbers, withoutPositions, withoutVolatile } from "./mask";
import { attemptsSignIn, refusedSignIn } from "./sign-in";
import { ABSENT, argumentsOf, refusingSite, systemError, withoutEchoes } from "./subject";
import { asksForState } from "./success";
import { passesIn } from "./tally";

/** What is kept of a failed call. All but `error` and the counts are fingerprints. */
export interface Failure {
  /** The line that best says what went wrong. */
  error: string;
  /** Equal for the same error. If the output is unknown, this and the other fields derived from it are absent. */
  errorHash?: string | undefined;
  exitCode?: number | undefined;
  /** For a test or a check: equal for runs that differ only in what they pipe its output through. */
  checkHash?: string | undefined;
  /** Equal for errors that differ only where they repeat an argument of the call. */
  errorHashWithoutArguments?: string | undefined;
  /** Equal for the same whole output, in whatever order its lines came. */
  outputHash?: string | undefined;
  /** Equal for outputs that differ in numbers alone. */
  outputHashWithoutNumbers?: string | undefined;
  /** One for each error that the output names, up to a few. */
  errorLineHashes?: string[] | undefined;
  /** Where its traceback ends: the file, the line number and the line of code. */
  tracebackHashes?: string[] | undefined;
  /** How many tests or checks failed, and how many passed. */
  failedCount?: number | undefined;
  passedCount?: number | undefined;
  /** The words of the call, for telling a tweak from a new idea. */
  commandWords?: string | undefined;
  /** Equal for calls that differ only in the files they work on. */
  callHashWithoutFiles?: string | undefined;
  /** Equal for calls on the same files, or on guesses at the same missing one. */
  filesHash?: string | undefined;
  /** Like `filesHash`, but also equal for versions of one file, such as `try1.py` and `try_2.py`. */
  fileFamilyHash?: string | undefined;
  /** A third party turned down a sign-in. */
  signIn?: true | undefined;
  /** Set with `signIn` when an ordinary command was refused for its stored credentials. */
  storedCredentials?: true | undefined;
  /** `pending` means that the error asks for more time. `lasting` means that waiting cannot help. */
  outlook?: "pending" | "lasting" | undefined;
}

const MAX_MARKS = 8;
const MAX_ECHOES = 40;
/** The exit code of `timeout`. */
const TIMED_OUT = 124;
/** Messages which say that the thing asked for is not ready yet. */
const NOT_YET =
  /^(?!.*\b(?:another|already|other|lock)).*\b(?:still (?:running|starting|building)|not (?:yet )?ready|is starting)\b/i;
/**
 * These words are a status when a check prints them. From another command they are an error: "migrations are pending".
 */
const UNDER_WAY = /^(?!.*error).*\b(?:pending|queued)\b|\bin.progress\b/i;
const LASTING =
  /command not found|is not recognized as|(?:Syntax|Type|Name|Import|Reference|Attribute)Error|No module named|Cannot find module|No rule to make|\.\w+[:(]\d+.*\berror\b|error\[|error TS\d/;

/** What is read off a failed call, before it is reduced to fingerprints. */
interface Reading extends Errors {
  call: Call;
  lines: string[];
  files: string[];
  others: string[];
  /** The main error, if any line names one. */
  main: string | undefined;
  /** Masks the parts of a line that can change while the error stays the same. */
  steady: (line: string) => string;
}

interface Identity {
  identity: string;
  withoutArguments?: string;
  /** The name of the special case, if it is one. */
  check?: CheckName;
}

/** What identifies the error. `anonymous` is used when the output says too little to be compared across actions. */
function errorIdentity(reading: Reading, anonymous: string): Identity {
  const { call, lines, main, shownLine = "", onlyWrapped, failedCount, timedOut, files, others, steady } = reading;
  if (timedOut) return { identity: "timed out", check: "timed-out" };
  const ofSystem = main === undefined ? undefined : systemError(steady(main), files);
  if (ofSystem !== undefined) return { identity: ofSystem, check: "system-error" };
  const site = refusingSite(call, shownLine);
  if (site !== undefined) return { identity: site, check: "refusing-site" };
  if (
    main === undefined &&
    (lines.length === 0 || failedCount !== undefined || onlyWrapped || /exit|fail/i.test(shownLine))
  )
    return { identity: anonymous, check: "names-no-error" };
  const identity = main === undefined ? lines.slice(-20).map(steady).sort().join("\n") : steady(main);
  if (main === undefined && lines.length > 3) return { identity };
  const told = main ?? lines.join("\n");
  const general = withoutEchoes(told, others.slice(0, MAX_ECHOES));
  return general === told
    ? { identity }
    : { identity, withoutArguments: steady(general), check: "repeats-an-argument" };
}

/** The details that can show progress while the main error stays. Output that a timeout cut short has none. */
function detailsOf({ lines, named, traceback, failedCount, timedOut, steady }: Reading): Partial<Failure> {
  if (timedOut) return {};
  const short = (text: string): string => fingerprint(text).slice(0, 6);
  const distinct = [...new Set([...named.slice(0, MAX_MARKS / 2), ...named.slice(-MAX_MARKS / 2)].map(steady))];
  return {
    errorLineHashes: distinct.length > 1 ? distinct.map(short) : undefined,
    tracebackHashes: traceback?.map((part) => short(steady(part))),
    failedCount: failedCount ?? (named.length > 1 ? named.length : undefined),
    passedCount: passesIn(lines),
  };
}

function batchMarksOf({ call, files, others }: Reading, { main }: Intent, identity: string): Partial<Failure> {
  const places = call.folder ? [call.folder, ...files] : files;
  if (places.length === 0) return {};
  const paths = identity.startsWith(ABSENT) ? [identity] : places.map((file) => file.replace(/^\.\/|\/$/g, ""));
  const family = paths.join("\n").replace(/[-_]?(?:v?\d+|new|fixed|final)/g, "");
  const template = [call.name, ...main.map(({ program }) => program), ...others];
  return {
    callHashWithoutFiles: fingerprint(template.join("\n")),
    filesHash: fingerprint(paths.join("\n")),
    fileFamilyHash: fingerprint(family),
  };
}

function outlookOf({ call, lines, shownLine = "", failedCount }: Reading, intent: Intent): Failure["outlook"] {
  if (LASTING.test(shownLine)) return "lasting";
  // A line that is only a status, such as "status: pending", counts as one whichever command printed it.
  const isState = (line: string): boolean =>
    asksForState(call, intent) || /^\W*(?:\w+\W*[:=]\W*)?\w+(?:.progress)?\W*$/i.test(line);
  const needsTime = (line: string): boolean => NOT_YET.test(line) || (UNDER_WAY.test(line) && isState(line));
  return failedCount === undefined && lines.slice(-5).some(needsTime) ? "pending" : undefined;
}

function checkHashOf({ call, lines }: Reading, { commands, main, edits }: Intent): string | undefined {
  if (edits || !(main.some(isCheckRun) || (main.length > 0 && passesIn(lines) !== undefined))) return undefined;
  const work = commands.filter((command) => main.includes(command) || hasTrait(command, "moves"));
  return fingerprint(JSON.stringify([call.folder, work.map(({ program, args }) => [program, args])])).slice(0, 8);
}

export function failureOf(call: Call, intent: Intent): { failure: Failure; checks: Applied } {
  const status = call.exitCode === undefined ? "no message" : `exit code ${call.exitCode}`;
  const lines = linesOf(call);
  const refusal = refusedSignIn(call, intent, lines);
  const signIn = refusal === undefined ? undefined : true;
  const storedCredentials = signIn && !attemptsSignIn(call, intent) ? true : undefined;
  const checks: Applied = { signIn: signIn && (storedCredentials ? "stored-credentials" : "sign-in-command") };
  const { exitCode } = call;
  if (call.output === undefined) return { failure: { error: status, exitCode, signIn, storedCredentials }, checks };
  const input = endsOf(call.input);
  const errors = errorsOf(lines);
  const steady = (line: string): string => withoutPositions(withoutVolatile(line, input));
  // An edit tool says what is wrong first, and then quotes the text that it was given.
  const stated = refusal ?? (call.tool === "edit" ? errors.named.find((line) => line === lines[0]) : undefined);
  const main = stated ?? errors.named.at(-1);
  const reading = {
    ...errors,
    ...argumentsOf(call, intent),
    call,
    lines,
    main,
    steady,
    timedOut: (errors.timedOut || call.exitCode === TIMED_OUT) && !signIn,
  };
  const whole = [...new Set(withoutVolatile(lines.join("\n"), input).split("\n"))].sort().join("\n");
  const { identity, withoutArguments, check } = errorIdentity(reading, `${intent.action}\n${status}\n${whole}`);
  const failure = {
    error: excerpt(stated ?? errors.shownLine ?? status),
    errorHash: fingerprint(identity),
    exitCode,
    checkHash: reading.timedOut ? undefined : checkHashOf(reading, intent),
    errorHashWithoutArguments: withoutArguments && fingerprint(withoutArguments),
    outputHash: fingerprint(`${status}\n${whole}`),
    outputHashWithoutNumbers: fingerprint(withoutNumbers(whole)),
    // Commands that time out count as tweaks of each other, however they are worded.
    commandWords: sampleWords(reading.timedOut ? identity : input),
    signIn,
    storedCredentials,
    outlook: outlookOf(reading, intent),
    ...detailsOf(reading),
    ...batchMarksOf(reading, intent, identity),
  } as const;
  return { failure, checks: { ...checks, error: check } };
}
