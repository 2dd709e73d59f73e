import type { Call } from "../call";
import type { Intent } from "../intent";
import { operandsOf, setOf } from "../role";
import type { ShellCommand } from "../shell";

/** Programs that talk to somebody else's service on the user's account. */
const CLIENTS = setOf(
  "git gh glab hub docker podman skopeo helm oras npm pnpm yarn bun pip pip3 uv twine poetry cargo gem mvn gradle " +
    "gradlew dotnet nuget composer vsce aws sam cdk gcloud gsutil bq az azd doctl oci kubectl terraform tofu pulumi " +
    "vault op firebase vercel netlify heroku fly flyctl wrangler railway supabase stripe sentry-cli hf " +
    "huggingface-cli wandb rclone eas expo snyk ngrok databricks sf",
);
const FETCHERS = setOf("curl wget http https xh");
/** Asking whether one is signed in is no attempt to sign in. */
const PROBE =
  /\b(?:whoami|auth (?:status|list|token|print-\S+|can-i|check)|login (?:status|list)|get-caller-identity|account (?:show|list)|configure list|token lookup)\b|^ssh .*-T\b/;
const TEST_RUN =
  /(?:\b|_|py|unit)(?:tests?|specs?)(?:\b|_)|\b(?:jest|vitest|mocha|rspec|tox|playwright|cypress|ctest)\b/;
const LOCAL = /\blocalhost\b|\b127\.0\.0\.1|\b0\.0\.0\.0|\[::1\]|\.(?:local|test)[:/]/;
/** Words that only a provider's sign-in uses, whichever program passes them on. */
const PROVIDER_REFUSAL =
  /\binvalid_(?:grant|client)\b|unauthorized_client|redirect_uri_mismatch|\bAADSTS\d|Bad credentials|Authentication failed for 'http|could not read (?:Username|Password) for|git@[\w.-]+: Permission denied|InvalidClientTokenId|InvalidAccessKeyId|\bExpiredToken|SignatureDoesNotMatch|UnrecognizedClientException|Unable to locate credentials|DefaultCredentialsError|auth\.exceptions\.RefreshError|Username and Password not accepted|(?:Incorrect|Invalid) (?:x-)?API.key|\binvalid_auth\b/i;
const REFUSAL =
  /\bE?401\b(?! ?[kMG]?B)|ENEEDAUTH|unauthori[sz]ed|unauthenticated|(?:authenticat\w+|authorization|log ?in|sign.?in|oauth) (?:has |is )?(?:fail|error|required|denied)|(?:fail\w*|unable) to (?:authenticate|log ?in|sign in)|not (?:logged|signed) in|not authenticated|must be logged in|(?:invalid|incorrect|expired|revoked|no valid|no existing|non-existent) (?:\w+ ){0,3}(?:credentials?|password|authentication)|(?:invalid|expired|revoked) (?:access |auth |api |user )?token|(?:token|credentials?|session)\b.{0,40}\b(?:expired|revoked|invalid|not valid)|Permission denied \(publickey|HTTP Basic: Access denied|no basic auth|Reauthentication|(?:run|use|try|with)\W+(?:\w+ ){1,2}login\b/i;
/** The sign-in was never tried, or the message is about something else. */
const OTHER_CAUSE =
  /command not found|: not found$|unknown (?:flag|option|command)|unrecognized arg|^usage:|rate limit|repository does not exist/i;
const CREDENTIALS = /authorization|bearer|api.?key|token|oauth|log.?in|sign.?in|\s(?:-u|--user)\b/i;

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

/** Whether a call sends credentials to a web address. Such a program exits 0 whatever the answer is. */
export function sendsCredentials(call: Call, { main }: Intent): boolean {
  return main.some(({ program }) => FETCHERS.has(program)) && CREDENTIALS.test(call.input.slice(0, 2000));
}

/** The line in which a third party turns down a sign-in, if there is one. */
export function refusedSignIn(call: Call, intent: Intent, lines: string[]): string | undefined {
  if (call.tool !== "shell" && call.tool !== "other") return undefined;
  const { main } = intent;
  const web = sendsCredentials(call, intent);
  const client = main.some(({ program }) => CLIENTS.has(program));
  if (call.tool === "shell" && intent.effect !== "run" && !web && !client) return undefined;
  const heads = main.map((command) => [command.program, ...command.args.slice(0, 3)].join(" ").slice(0, 200));
  const transfers = main.some(({ args }) => /^(?:push|pull|clone|fetch|publish|login|s3)$/.test(args[0] ?? ""));
  if (main.some((command) => PROBE.test(textOf(command)))) return undefined;
  if (!transfers && !web && heads.some((head) => TEST_RUN.test(head))) return undefined;
  const last = lines.slice(-30);
  if (LOCAL.test(call.input.slice(0, 2000)) || last.some((line) => OTHER_CAUSE.test(line))) return undefined;
  const login = main.find(signsIn);
  // `npm run` and `docker run` pass on what the project's own code says.
  const relays = main.some(
    ({ program, args }) =>
      program !== "gh" && /^(?:run|exec|start|compose|logs|commit|log|diff|show|grep)$/.test(args[0] ?? ""),
  );
  const service =
    call.tool === "other" &&
    !call.gui &&
    (/mcp|auth|log.?in|sign.?in/i.test(call.name) || /oauth/i.test(call.input.slice(0, 2000)));
  const remote = web || login !== undefined || (client && !relays) || service;
  const line =
    last.findLast((one) => PROVIDER_REFUSAL.test(one)) ??
    (remote ? last.findLast((one) => REFUSAL.test(one)) : undefined);
  if (line !== undefined) return LOCAL.test(line) ? undefined : line;
  return login && !call.ok && CLIENTS.has(login.program) ? (last.at(-1) ?? "the sign-in failed") : undefined;
}
