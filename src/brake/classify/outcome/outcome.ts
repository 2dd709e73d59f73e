import type { Call } from "../../call";
import type { Intent } from "../intent";
import { operandsOf } from "../../../shell/role";
import { hasTrait, SUBCOMMANDS } from "../../../shell/programs";
import type { ShellCommand } from "../../../shell/commands";
import { errorsOf } from "./errors";
import { endsOf, linesOf } from "./lines";
import { refusedSignIn, sendsCredentials } from "./sign-in";
import { failuresIn } from "./tally";

/**
 * How a call really went, whatever its exit code says. A `no` is an answer, such as a search without a match.
 * `doubtful` has no exit code to go by, and output that may or may not report an error.
 */
export type Outcome = "success" | "no" | "doubtful" | "failure" | "void";

const INTERRUPTED = 130;
const BROKEN_PIPE = 141;
/** Asks whether a package is installed. */
const PACKAGE_QUERY =
  /^(?:(?:pip3?|uv pip|python3? -m pip) show|(?:p?npm|yarn|brew) (?:ls|list|why)|dpkg(?:-query)? -[slLW]|rpm -q|pacman -Q)/;
const NO_MATCH = /^\W*no (?:match|result|file)\w*(?: found)?\W*$/i;
/** The user or a hook, ours included, ended or refused the call. */
const NOT_RUN =
  /^.{0,80}(?:interrupted by (?:the )?user|(?:cancell?ed|rejected|denied|aborted) by (?:the )?user|command (?:was )?(?:interrupted|cancell?ed)(?!.*time)|user (?:doesn't want to proceed|cancell?ed|rejected|denied)|\[agent brake(?! l\d))/;
/** Reports of failure that leave no doubt, for output whose exit code was lost. */
const PLAIN_FAILURE =
  /^(?:Traceback \(most|[\w.]*(?:Error|Exception): |Error \w.*: |(?:fatal|error|ERROR|panic)(?:\[\w+\])?: |npm (?:ERR!|error)|FAIL(?:ED)?\b|--- FAIL|BUILD FAIL|E: |curl: \(\d)|\berror(?: [A-Z]+\d+)?: |: \*\*\* |: command not found$|: (?:No such file or directory|Permission denied)$/;
const TROUBLE = /err|fail|fatal|panic|exception|\*\*\*|not found|no such|denied|cannot|unable|invalid|E: |curl: /i;
const GREEN = /\b\d+ (?:\w+ )?pass(?:ed|ing)\b|^OK\b|BUILD SUCCESS|^Successfully /;

function asks(command: ShellCommand): boolean {
  const [first = "", second = ""] = operandsOf(command);
  return (
    hasTrait(command, "answersNo") ||
    PACKAGE_QUERY.test([command.program, ...command.args.slice(0, 3)].join(" ")) ||
    (command.program === "git" &&
      (SUBCOMMANDS.gitAnswerNo.has(first) || (command.args[0] === "-C" && SUBCOMMANDS.gitAnswerNo.has(second))))
  );
}

function saysNo(call: Call, { commands }: Intent): boolean {
  const output = call.output?.slice(0, 200).trim() ?? "";
  if (call.tool === "search") return call.output !== undefined && (output === "" || NO_MATCH.test(output));
  // `grep x f && echo found` ends where the grep says no.
  const last = commands.findLast(({ program }, i) => !(program === "echo" && commands[i - 1]?.next === "&&"));
  if (!last || !asks(last) || (call.exitCode ?? 1) !== (commands.length > 1 && call.exitCode === 123 ? 123 : 1))
    return false;
  const lines = linesOf(call);
  if (lines.some((line) => commands.some(({ program }) => line.startsWith(`${program}: `) && program !== "which")))
    return false;
  if (hasTrait(last, "compares")) {
    if (lines.some((line) => /^(?:@@ |[<>] |\d+[acd]\d|Only in )|differ\b/.test(line))) return true;
  }
  const { named, timedOut } = errorsOf(lines);
  return !timedOut && (named.length === 0 || (commands.length === 1 && call.exitCode === 1));
}

/** `make | tail` and `make || true` exit 0 however the build went. Some agents report no exit code at all. */
function judgeOutput(call: Call, intent: Intent): Outcome {
  const { commands, main, effect } = intent;
  if (!call.output) return "success";
  if (call.output.length < 2000 && sendsCredentials(intent) && refusedSignIn(call, intent, linesOf(call)))
    return "failure";
  const hidden = main.some((command) => command !== commands.at(-1) && command.next !== "&&");
  if (!hidden && (call.exitCode !== undefined || effect !== "run")) return "success";
  if (!TROUBLE.test(hidden ? endsOf(call.output) : call.output.slice(-400))) return "success";
  const lines = linesOf(call);
  // What a look shows may be anybody's errors. Only the program's own complaint counts.
  if (effect !== "run")
    return lines.length <= 2 && main.some(({ program }) => lines[0]?.startsWith(`${program}: `))
      ? "failure"
      : "success";
  const tally = failuresIn(lines.slice(hidden ? 0 : -5));
  if (tally !== undefined) return tally > 0 ? "failure" : "success";
  if (lines.slice(-5).some((line) => GREEN.test(line))) return "success";
  return lines.slice(hidden ? 0 : -3).some((line) => PLAIN_FAILURE.test(line)) ? "failure" : "doubtful";
}

export function outcomeOf(call: Call, intent: Intent): Outcome {
  if (call.cancelled || call.exitCode === INTERRUPTED) return "void";
  if (call.ok || call.exitCode === BROKEN_PIPE) return call.tool === "shell" ? judgeOutput(call, intent) : "success";
  const opening = call.output?.slice(0, 400).trim().toLowerCase() ?? "";
  if (["user", "brake", "interrupt", "cancel"].some((word) => opening.includes(word)) && NOT_RUN.test(opening))
    return "void";
  const ending = call.output?.slice(-40).trimEnd() ?? "";
  if (ending.endsWith("^C") || ending.endsWith("KeyboardInterrupt")) return "void";
  return saysNo(call, intent) ? "no" : "failure";
}
