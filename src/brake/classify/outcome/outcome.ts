import type { CheckName } from "../../check-meanings";
import type { Call } from "../../call";
import { firstThatApplies, type NamedChecks } from "../../checks";
import { wordsOf, type Intent } from "../intent";
import { operandsOf } from "../../../shell/role";
import { hasTrait, setOf, SUBCOMMANDS } from "../../../shell/programs";
import type { ShellCommand } from "../../../shell/commands";
import { errorsOf } from "./errors";
import { endsOf, linesOf } from "./lines";
import { refusedSignIn, sendsCredentials } from "./sign-in";
import { FOREIGN_ERROR_OPENING } from "./languages";
import { failuresIn } from "./tally";

/** How a call really went, whatever its exit code says. A `no` is an answer, such as a search without a match. */
export type Outcome = "success" | "no" | "failure" | "interrupted" | "refused";

/** Ctrl+C, in a POSIX shell and on Windows. */
const INTERRUPTED = [130, 0xc000013a, 0xc000013a | 0];
const BROKEN_PIPE = 141;
/** Asks whether a package is installed. */
const PACKAGE_QUERY =
  /^(?:(?:pip3?|uv pip|python3? -m pip) show|(?:p?npm|yarn|brew) (?:ls|list|why)|dpkg(?:-query)? -[slLW]|rpm -q|pacman -Q)/;
const NO_MATCH = /^\W*no (?:match|result|file)\w*(?: found)?\W*$/i;
/** Says that the user or a hook cancelled or refused the call. It must not match, say, a shop's cancelled order. */
const NOT_RUN =
  /^(?:\W*(?:error|the|this|tool|call|use|command|exec|execution|operation|request|action|patch|process|was|has|been)\b)*\W*(?:(?:interrupted|cancell?ed|rejected|denied|aborted) by (?:the )?user|user (?:doesn't want to proceed|cancell?ed|rejected|denied)|(?:blocked|denied) by .{0,30}hook|(?:pre|before)tool\w*:|agent brake(?! l\d))|^\W*command (?:was )?(?:interrupted|cancell?ed)(?!.*time)|^[^\n]{0,80}\[agent brake\]/;
/** How a tool's reply opens when it is an error, although the tool reports none. */
const ERROR_REPLY =
  /^[\s#*[❌⚠]*(?:Result\s+)?(?:(?:\w+ ){0,2}\w*(?:error|exception)(?: -?\d+)?\W*[:\n]|error (?:\w+ing|while) .{0,100}:|an error occurred|(?:failed|unable) to |could not |cannot )/i;
/** Reports of failure that leave no doubt, for output whose exit code was lost. */
const PLAIN_FAILURE =
  /^(?:Traceback \(most|[\w.]*(?:Error|Exception): |Error \w.*: |(?:fatal|error|ERROR|panic)(?:\[\w+\])?: |npm (?:ERR!|error)|FAIL(?:ED)?\b|--- FAIL|BUILD FAIL|E: |curl: \(\d)|\berror(?: [A-Z]+\d+)?: |: \*\*\* |: command not found$|: (?:No such file or directory|Permission denied)$| is not recognized as /;
/** How Unix programs complain: the subject, a colon and what is wrong. */
const COMPLAINT = /^(?!warn|note|hint|info|debug)[\w./-]+: (?:invalid|cannot|could not|unable to|failed to) /i;
const TROUBLE =
  /err|invalid|cannot|could not|unable|fail|fatal|panic|exception|\*\*\*|not found|not recognized|no such|denied|~|E: |curl: |[错錯]/i;
const GREEN = /\b\d+ (?:\w+ )?pass(?:ed|ing)\b|^OK\b|BUILD SUCCESS|^Successfully /;

const SHOWS_ERRORS = setOf("log logs console output errors diagnostics problems stdin grep");
const MAX_REPLY = 2000;

interface Made {
  call: Call;
  intent: Intent;
}

function asks(command: ShellCommand): boolean {
  const [first = "", second = ""] = operandsOf(command);
  return (
    // In cmd, `type` shows a file.
    (hasTrait(command, "answersNo") && !(command.program === "type" && /[./\\]/.test(first))) ||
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
  if (lines.some((line) => commands.some(({ program }) => line.startsWith(`${program}: `)))) return false;
  if (hasTrait(last, "compares")) {
    if (lines.some((line) => /^(?:@@ |[<>] |\d+[acd]\d|Only in )|differ\b/.test(line))) return true;
  }
  const { named, timedOut } = errorsOf(lines);
  return !timedOut && (named.length === 0 || (commands.length === 1 && call.exitCode === 1));
}

/** `make | tail` and `make || true` exit 0 however the build went. Some agents report no exit code at all. */
function outputShowsFailure({ call, intent: { commands, main, effect } }: Made): boolean {
  const hidden = main.some((command) => command !== commands.at(-1) && command.next !== "&&");
  if (!call.output || (!hidden && (call.exitCode !== undefined || effect !== "run"))) return false;
  if (!TROUBLE.test(hidden ? endsOf(call.output) : call.output.slice(-600))) return false;
  const lines = linesOf(call);
  // A read may display errors from anywhere, such as a log. Only an error of the reading program itself counts.
  if (effect !== "run") return lines.length <= 2 && main.some(({ program }) => lines[0]?.startsWith(`${program}: `));
  const failed = failuresIn(lines.slice(hidden ? 0 : -5));
  if (failed !== undefined) return failed > 0;
  if (lines.slice(-5).some((line) => GREEN.test(line))) return false;
  if (lines.slice(-3).some((line) => COMPLAINT.test(line))) return true;
  return lines.slice(hidden ? 0 : -3).some((line) => PLAIN_FAILURE.test(line) || FOREIGN_ERROR_OPENING.test(line));
}

function isErrorObject(text: string): boolean {
  if (!text.startsWith("{")) return false;
  let reply: Record<string, unknown>;
  try {
    reply = JSON.parse(text) as typeof reply;
  } catch {
    // The text starts like JSON but is not JSON.
    return false;
  }
  const { error, isError, is_error: flagged, success, ok, status } = reply;
  const hasError = typeof error === "string" ? error !== "" : typeof error === "object" && error !== null;
  return hasError || (isError ?? flagged) === true || (success ?? ok) === false || status === "error";
}

function replyIsError({ call: { tool, name, output = "" } }: Made): boolean {
  if ((tool !== "other" && tool !== "search") || output.length > MAX_REPLY) return false;
  // These tools list the errors of other things, and search results can contain any text.
  if (wordsOf(name).some((word) => SHOWS_ERRORS.has(word))) return false;
  const text = output.trim();
  return isErrorObject(text) || ERROR_REPLY.test(text) || FOREIGN_ERROR_OPENING.test(text);
}

function saysNotRun({ call }: Made): boolean {
  // If a program exited by itself and printed several lines, "cancelled" is its own message, not the agent's.
  if ((call.exitCode ?? 0) > 0 && call.output?.trim().includes("\n")) return false;
  const opening = call.output?.slice(0, 400).trim().toLowerCase() ?? "";
  return (
    ["user", "brake", "interrupt", "cancel", "hook"].some((word) => opening.includes(word)) && NOT_RUN.test(opening)
  );
}

/**
 * Whether the user interrupted the call, or it was cancelled along with a parallel one. Sending it again is then fine.
 */
function wasDropped({ output = "", toUser }: Call): boolean {
  return toUser !== undefined || /^.{0,40}(?:interrupt|cancel|abort|sibling|doesn't want)/i.test(output.slice(0, 80));
}

function probes({ intent: { main } }: Made): boolean {
  return main.length > 0 && main.every((command) => hasTrait(command, "probes"));
}

/** The checks that overrule what the agent reported, grouped by the outcome that they give. */
const AFTER_FAILURE: Partial<Record<Outcome, NamedChecks<Made>>> = {
  interrupted: {
    "ends-in-ctrl-c": ({ call }) => /(?:\^C|KeyboardInterrupt)\s*$/.test(call.output?.slice(-40) ?? ""),
    dropped: (made) => wasDropped(made.call) && saysNotRun(made),
  },
  refused: { "says-not-run": saysNotRun },
  no: { "probe-finds-nothing": probes, "exit-code-means-no": ({ call, intent }) => saysNo(call, intent) },
};
const AFTER_SUCCESS: typeof AFTER_FAILURE = {
  failure: {
    "reply-refuses-credentials": ({ call, intent }) =>
      call.output &&
      call.output.length < MAX_REPLY &&
      sendsCredentials(intent) &&
      refusedSignIn(call, intent, linesOf(call)),
    "output-shows-failure": (made) => made.call.tool === "shell" && !probes(made) && outputShowsFailure(made),
    "reply-is-an-error": replyIsError,
  },
};

export function outcomeOf(call: Call, intent: Intent): { outcome: Outcome; check?: CheckName } {
  if (INTERRUPTED.includes(call.exitCode ?? 0)) return { outcome: "interrupted" };
  if (call.unfinished) return { outcome: "interrupted", check: "unfinished" };
  if (call.cancelled) return wasDropped(call) ? { outcome: "interrupted", check: "dropped" } : { outcome: "refused" };
  const succeeded = call.ok || call.exitCode === BROKEN_PIPE;
  for (const [outcome, checks] of Object.entries(succeeded ? AFTER_SUCCESS : AFTER_FAILURE)) {
    const check = firstThatApplies(checks, { call, intent });
    if (check) return { outcome: outcome as Outcome, check };
  }
  return { outcome: succeeded ? "success" : "failure" };
}
