const MASK = "[redacted]";
const SECRET_NAME =
  "(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|private|secret|account|subscription)[_-]?key|credentials?)";
const VALUE = `(?:"[^"]*"?|'[^']*'?|[^\\s"'&;,]+)`;

/** Each pattern's first group is kept, and the rest of its match is masked. */
const SECRETS: readonly RegExp[] = [
  /()-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /(:\/\/[^\s/:@]*:)(?!\d+(?:[/?\s"']|$))(?:[^\s"']+|[^\s/@]+)(?=@)/g,
  /(\/\/(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/|\/bot\d+:)[\w-]+(?:\/[A-Z\d][\w-]+)*/g,
  /(:\/\/)[\w-]{20,}(?=@)/g,
  /((?:authorization|cookie|\bx-[\w-]{0,30}(?:key|token))["']?\s*[:=]\s*["']?)[^\n"']+/gi,
  /(\bbearer\s+)[\w.~+/=-]{12,}/gi,
  new RegExp(`((?:${SECRET_NAME}(?:[_-]\\w{1,20})?|_pass|[_;]pwd|_key|_auth)["']?\\s?=\\s?)(?!=)${VALUE}`, "gi"),
  // After a colon, prose is as likely as a value ("invalid token: expired"), so the value must look like one.
  new RegExp(
    `(${SECRET_NAME}\\\\?["']?:\\s*)(?:\\\\?"[^"]{4,}"?|'[^']{4,}'?|(?=[^\\s"']*[\\d_!@#$%])[^\\s"',]{6,})`,
    "gi",
  ),
  new RegExp(`((?:--[\\w-]{0,20}(?:${SECRET_NAME}|pass)|\\bset \\S{0,80}${SECRET_NAME})\\s+)(?!-)${VALUE}`, "gi"),
  new RegExp(`(\\bsecret set \\S+ (?:--body|-b) |-pass(?:in|out)? pass:)${VALUE}`, "g"),
  new RegExp(
    `(\\b(?:echo|printf)(?: -n| ['"]?%s['"]?)? )${VALUE}(?= ?\\|[^|]{0,200}(?:-stdin|with-token|sudo -\\w?S))`,
    "g",
  ),
  /(\s(?:-u|--user)[ =]?["']?[^\s:"']+:)(?!\d+\s)[^\s"']+/g,
  /(\b(?:mysql\w*\s[^\n]{0,200}?(?<=\s)-p|(?:sshpass|login|mongo(?:sh|dump)?)(?:\s[^\n]{0,200}?)?\s-p\s?|redis-cli(?:\s[^\n]{0,200}?)?\s-a\s))[^\s-]\S*/g,
  /([?&](?:key|sig|signature|code|auth|x-amz-signature)=)[^\s&"']+/gi,
  /()\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_(?!config|package)|hf_|AIza)[\w-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /()\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
];

/** Most text has none of these, and then a hook need not compile the patterns above. */
const SUSPECT =
  /pass|secret|token|key|cred|auth|cookie|bearer|pwd|:\/\/|\s-[upa]|sudo -|-stdin|--user|[?&]\w|[sr]k[_-]|gh._|_pat_|glpat|xox|npm_|hf_|AIza|A[KS]IA|eyJ/i;

export function redact(text: string): string {
  return SUSPECT.test(text) ? SECRETS.reduce((masked, secret) => masked.replace(secret, `$1${MASK}`), text) : text;
}
