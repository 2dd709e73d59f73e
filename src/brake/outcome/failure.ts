import type { Call } from "../call";
import { excerpt } from "../excerpt";
import { fingerprint } from "../fingerprint";
import type { Intent } from "../intent";
import { sketchOf } from "../sketch";
import { errorsOf } from "./errors";
import { endsOf, linesOf } from "./lines";
import { withoutNumbers, withoutPositions, withoutVolatile } from "./mask";
import { refusedSignIn } from "./sign-in";
import { argumentsOf, wallOf, withoutEchoes } from "./subject";

/** What is kept of a failed call. All but `error` and `tally` are fingerprints. */
export interface Failure {
  /** The line that best says what went wrong. */
  error: string;
  /** Equal for the same error. Absent, like all that follows from the output, when that is unknown. */
  identity?: string | undefined;
  /** Equal for errors that differ only where they repeat an argument of the call. */
  gist?: string | undefined;
  /** Equal while the rest of the output, such as debug prints, says nothing new. */
  remarks?: string | undefined;
  /** Equal for the same whole output, in whatever order its lines came. */
  result?: string | undefined;
  /** Equal for outputs that differ in numbers alone. */
  outline?: string | undefined;
  /** One for each error that the output names, up to a few. */
  marks?: string[] | undefined;
  /** Where its traceback ends: the file, the line number and the line of code. */
  site?: string[] | undefined;
  /** How many tests or checks failed. */
  tally?: number | undefined;
  /** The words of the call, for telling a tweak from a new idea. */
  sketch?: string | undefined;
  /** Equal for calls that differ only in the files they work on. */
  template?: string | undefined;
  /** Equal for calls on the same files, or on guesses at the same missing one. */
  files?: string | undefined;
  /** A third party turned down a sign-in. */
  signIn?: true | undefined;
  /** `pending` says itself that more time is needed; no waiting mends what is `lasting`. */
  outlook?: "pending" | "lasting" | undefined;
}

const MAX_MARKS = 8;
const PENDING =
  /^(?!.*error).*\b(?:pending|queued)\b|\b(?:in.progress|still (?:running|starting|building)|not (?:yet )?ready|is starting)\b/i;
const LASTING =
  /command not found|(?:Syntax|Type|Name|Import|Reference|Assertion|Attribute)Error|No module named|Cannot find module|No rule to make|\.\w+[:(]\d+.*\berror\b|error\[|error TS\d/;

export function failureOf(call: Call, intent: Intent): Failure {
  const status = call.exitCode === undefined ? "no message" : `exit code ${call.exitCode}`;
  if (call.output === undefined) return { error: status, signIn: refusedSignIn(call, intent, []) ? true : undefined };
  const input = endsOf(call.input);
  const lines = linesOf(call);
  const { named, remarks, site, telling, tally, timedOut } = errorsOf(lines);
  const { files, others } = argumentsOf(call, intent);
  const signIn = refusedSignIn(call, intent, lines);
  const steady = (line: string): string => withoutPositions(withoutVolatile(line, input));
  const whole = [...new Set(withoutVolatile(lines.join("\n"), input).split("\n"))].sort().join("\n");

  const main = signIn ?? named.at(-1);
  const wall = main === undefined ? undefined : wallOf(withoutVolatile(main, input), files);
  let identity: string;
  if (timedOut && signIn === undefined) identity = "timed out";
  else if (main !== undefined) identity = wall ?? steady(main);
  // Silence, or a bare "1 failed", says nothing that two different actions could have in common.
  else if (lines.length === 0 || tally !== undefined || /exit|fail/i.test(telling ?? ""))
    identity = `${intent.goal}\n${status}\n${whole}`;
  else identity = lines.slice(-20).map(steady).sort().join("\n");

  const told =
    timedOut || wall !== undefined ? undefined : (main ?? (lines.length <= 3 ? lines.join("\n") : undefined));
  const echoless = told === undefined ? undefined : withoutEchoes(told, others.slice(0, 40));
  // What a tool counts when it turns a call down, as in "found 3 matches", is of the call too.
  const general = call.tool === "shell" ? echoless : echoless?.replace(/\b\d\d?(?= [a-z]+s\b)/g, "#");
  const gist = general === undefined || general === told ? identity : steady(general);
  const distinct = timedOut
    ? []
    : [...new Set([...named.slice(0, MAX_MARKS / 2), ...named.slice(-MAX_MARKS / 2)].map(steady))];
  const programs = intent.main.map(({ program }) => program);
  return {
    error: excerpt(signIn ?? telling ?? status),
    identity: fingerprint(identity),
    gist: gist === identity ? undefined : fingerprint(gist),
    remarks: timedOut
      ? undefined
      : fingerprint([...new Set(steady(remarks.join("\n")).match(/[a-z_]{2,}/gi))].sort().join()).slice(0, 8),
    result: fingerprint(`${status}\n${whole}`),
    outline: fingerprint(withoutNumbers(whole)),
    marks: distinct.length > 1 ? distinct.map((line) => fingerprint(line).slice(0, 6)) : undefined,
    site: timedOut ? undefined : site?.map((part) => fingerprint(steady(part)).slice(0, 6)),
    tally: tally ?? (named.length > 1 && !timedOut ? named.length : undefined),
    // However it is worded, a command that runs out of time again is the same idea.
    sketch: sketchOf(timedOut ? identity : input),
    template: files.length > 0 ? fingerprint([call.name, ...programs, ...others].join("\n")) : undefined,
    files:
      files.length > 0
        ? fingerprint(
            wall?.startsWith("absent") ? wall : files.map((file) => file.replace(/^\.\/|\/$/g, "")).join("\n"),
          )
        : undefined,
    signIn: signIn === undefined ? undefined : true,
    outlook: LASTING.test(telling ?? "")
      ? "lasting"
      : tally === undefined && lines.slice(-5).some((line) => PENDING.test(line))
        ? "pending"
        : undefined,
  };
}
