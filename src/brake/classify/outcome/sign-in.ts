import type { Call } from "../../call";
import { isTestRun, type Intent } from "../intent";
import { operandsOf } from "../../../shell/role";
import { hasTrait, SUBCOMMANDS } from "../../../shell/programs";
import type { ShellCommand } from "../../../shell/commands";
import { FOREIGN_ERROR_OPENING, FOREIGN_REFUSAL, FOREIGN_WRONG_PASSWORD } from "./languages";
import { isBrowserCall } from "./web-page";

/** The exit codes of a POSIX shell and of cmd for a program that is not there. */
const NOT_FOUND = [127, 9009];
/** Commands that only ask whether one is signed in. Their failure is not a failed sign-in. */
const PROBE =
  /\b(?:whoami|auth[ :](?:status|list|token|print-\S+|can-i|check)|login[ :](?:status|list)|get-caller-identity|account (?:show|list)|configure list|token lookup)\b|^ssh .*-T\b/;
const LOCAL = /\blocalhost\b|\b127\.0\.0\.1|\b0\.0\.0\.0|\[::1\]|\.(?:local|test)[:/]/;
/** Words that only a provider's sign-in uses, whichever program passes them on. */
const PROVIDER_REFUSAL =
  /\binvalid_(?:grant|client)\b|unauthorized_client|redirect_uri_mismatch|\bAADSTS\d|Bad credentials|Authentication failed for 'http|could not read (?:Username|Password) for|git@[\w.-]+: Permission denied|InvalidClientTokenId|InvalidAccessKeyId|\bExpiredToken|SignatureDoesNotMatch|UnrecognizedClientException|Unable to locate credentials|DefaultCredentialsError|auth\.exceptions\.RefreshError|Username and Password not accepted|(?:Incorrect|Invalid) (?:x-)?API.key|\binvalid_auth\b|oauth\w* .{0,40}access_denied/i;
const REFUSAL =
  /\bE401\b|(?:HTTP(?:\/[\d.]+)?|status|code|error|response)\W{1,4}401\b|\b401 (?:Client Error|Authorization)|ENEEDAUTH|(?<![\w/.-])(?:unauthori[sz]ed|unauthenticated)(?:Exception|Error)?(?![\w/-]|\.\w)|(?:authenticat\w+|authorization|log ?in|sign.?in|oauth) (?:has |is )?(?:fail|error|required|denied)|(?:fail\w*|unable) to (?:authenticate|log ?in|sign in)|not (?:logged|signed) in|not authenticated|must be logged in|(?:invalid|incorrect|expired|revoked|no valid|no existing|non-existent) (?:\w+ ){0,3}(?:credentials?|password|authentication)|(?:invalid|expired|revoked) (?:access |auth |api |user )?token|(?:token|credentials?|session)\b.{0,40}\b(?:expired|revoked|invalid|not valid)|Permission denied \(publickey|HTTP Basic: Access denied|no basic auth|password authentication (?:was removed|is not supported)|Permission to \S+ denied|requested access to the resource is denied|Reauthentication|(?:run|use|try|with)\W+(?:\w+ ){1,2}login\b/i;
/** The sign-in was never tried, or the message is about something else. */
const OTHER_CAUSE =
  /command not found|is not recognized as|: not found$|unknown (?:flag|option|command)|unrecognized arg|^usage:|rate limit|repository does not exist|\.\w+[:(]\d+[:,]\d+\)?: error\b/i;
/** Parser errors such as "invalid token", which have nothing to do with credentials. */
const OF_A_PARSER =
  /unexpected (?:\w+ )?token|syntax|pars(?:e|er|ing)(?:error|\b)|lex(?:er|ical)|valid (?:json|yaml)|(?:position|offset|column|line) \d|语法|解析/i;
const ADVISES_LOGIN = /\b(?:run|use|try)\b.*\blogin\b/i;
const TEST_REPORT = /\d pass(?:ed|ing)\b|Tests run:|AssertionError|\bexpected\b.{1,60}\b(?:got|received|but was)\b/i;
/** The lines that are Git's own messages. Its other lines quote commits, paths and the output of hooks. */
const GIT_SAYS = /^(?:fatal|remote|ERROR|error: (?:unable|RPC|The requested)|\S+@\S+: |Permission denied)/;
/** The forms of an error reply. Any other successful reply is data, even if it mentions a failed sign-in. */
const ERROR_REPLY = /^(?:HTTP|401|error|curl: |unauth|invalid|bad|auth)|"(?:errors?|error_\w+|message|detail)"\s*:/i;
/** A host without a dot, or one that only a variable names, may well be the project's own service. */
const PUBLIC_ADDRESS = /(?:^|:\/\/|@)(?:[\w-]+\.)+[a-z]{2,}(?:[:/?]|$)/i;
const SIGN_IN_TOOL = /auth(?!or)|log.?in|sign.?in/i;
/** A cheap first test. Most failures contain none of these words, and then the patterns here need not be compiled. */
const SIGNS = [
  "auth",
  "login",
  "log in",
  "logged",
  "sign",
  "401",
  "token",
  "credential",
  "password",
  "username",
  "denied",
  "key",
  "session",
  "client",
  "invalid_",
  "mismatch",
  "aadsts",
  "adduser",
  "passwort",
  "anmeld",
  "autentica",
  "service-account",
];
const PROVIDER =
  /(?<![\w/.-])(?:GitHub|GitLab|Bitbucket|Google|Gmail|Microsoft|Azure|AWS|Okta|Auth0|Slack|Stripe|Atlassian|Salesforce|Dropbox|Firebase|Vercel|Heroku|Netlify|gcloud|OAuth2?)(?![\w/-])|https:\/\/(?:accounts|login|auth|sso|oauth2?)\./i;

function textOf({ program, args }: ShellCommand): string {
  return [program, ...args].join(" ").slice(0, 400);
}

function signsIn(command: ShellCommand): boolean {
  const operands = operandsOf(command).slice(0, 3);
  const verb = operands.findIndex((word) => /^(?:login|signin|adduser|activate-service-account)$/.test(word));
  return (
    verb >= 0 &&
    operands.slice(0, verb).every((word) => /^(?:auth|sso|registry|npm|org|application-default)$/.test(word))
  );
}

/** Whether a call sends credentials to a public address. Such a program exits 0 whatever the answer is. */
export function sendsCredentials({ main }: Intent): boolean {
  const sends = (command: ShellCommand): boolean =>
    /\s(?:-u|--user|-Credential)\s|\s-[-\w]+ .*(?:authorization|bearer|api.?key|token|secret|password|grant_type)|:\/\/\S+:\S+@/i.test(
      textOf(command),
    );
  const isPublic = (arg: string, i: number, args: string[]): boolean =>
    PUBLIC_ADDRESS.test(arg.slice(0, 400)) && (arg.includes("://") || !/^[-@]/.test(args[i - 1] ?? ""));
  return main.some((command) => hasTrait(command, "fetches") && sends(command) && command.args.some(isPublic));
}

/** Build tools and runners mostly pass on what the project's own code says. They sign in only to fetch or publish. */
function talksToService(command: ShellCommand): boolean {
  return (
    hasTrait(command, "usesCloud") ||
    (hasTrait(command, "usesRegistry") &&
      operandsOf(command)
        .slice(0, 3)
        .some((word) => SUBCOMMANDS.transfer.has(word)))
  );
}

function saysRefused(line: string): boolean {
  return (
    [REFUSAL, FOREIGN_REFUSAL, FOREIGN_WRONG_PASSWORD].some((words) => words.test(line)) && !OF_A_PARSER.test(line)
  );
}

/** Whether signing in is what the call is for. Any other call only uses credentials that were stored before. */
export function attemptsSignIn(call: Call, { main }: Intent): boolean {
  const postsPassword = (command: ShellCommand): boolean =>
    hasTrait(command, "fetches") && /passw(?:or)?d\W{0,3}[=:]/i.test(textOf(command));
  if (call.tool !== "shell") return SIGN_IN_TOOL.test(call.name);
  return main.some((command) => (signsIn(command) && !PROBE.test(textOf(command))) || postsPassword(command));
}

/** The line in which a third party turns down a sign-in, if there is one. */
export function refusedSignIn(call: Call, intent: Intent, lines: string[]): string | undefined {
  const last = lines.slice(-30);
  const said = `${call.input.slice(0, 400)} ${last.join(" ")}`.toLowerCase();
  if (isBrowserCall(call, intent) || !(SIGNS.some((sign) => said.includes(sign)) || /[\u0400-\ud7ff]/.test(said)))
    return undefined;
  const main = intent.main.filter((command) => !PROBE.test(textOf(command)));
  const login = main.find(signsIn);
  const input = call.input.slice(0, 2000);
  const isConnector = /mcp/i.test(call.name);
  const service = call.tool === "other" && (isConnector || SIGN_IN_TOOL.test(call.name) || /oauth/i.test(input));
  const remote = service || login !== undefined || sendsCredentials(intent) || main.some(talksToService);
  const runs = call.tool === "other" || (intent.effect === "run" && main.length > 0 && !main.some(isTestRun));
  if (!(remote || runs) || LOCAL.test(input)) return undefined;
  if (last.some((line) => OTHER_CAUSE.test(line) || (!login && TEST_REPORT.test(line)))) return undefined;
  const only = (test: (command: ShellCommand) => boolean): boolean => main.length > 0 && main.every(test);
  const isReply = call.ok && only((command) => hasTrait(command, "fetches"));
  const form = only(({ program }) => program === "git") ? GIT_SAYS : isReply ? ERROR_REPLY : undefined;
  const refuses = (line: string): boolean =>
    (!form || form.test(line) || FOREIGN_ERROR_OPENING.test(line)) &&
    (PROVIDER_REFUSAL.test(line) || (saysRefused(line) && (remote || PROVIDER.test(line))));
  const line =
    last.findLast((one) => refuses(one) && !ADVISES_LOGIN.test(one)) ??
    last.findLast(refuses) ??
    (remote && /http_code/.test(input) && last.at(-1) === "401" ? "401" : undefined);
  if (line !== undefined) return LOCAL.test(line) ? undefined : line;
  const known = login && (hasTrait(login, "usesCloud") || hasTrait(login, "usesRegistry"));
  return known && !call.ok && !NOT_FOUND.includes(call.exitCode ?? 0)
    ? (last.at(-1) ?? "the sign-in failed")
    : undefined;
}
