export interface SecretShape {
  what: string;
  /** For redaction, where a miss is worse than a false alarm. The first group is kept, and the rest is masked. */
  masks: readonly RegExp[];
  /** For the linter, which must be right. The first group is the secret, and ends the match. */
  finds: RegExp;
  /** Known by its issuer's prefix. Otherwise it is only a likely one. */
  certain?: boolean;
}

const ISSUERS =
  "(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_(?!config|package)|hf_|AIza|tvly-|xai-|gsk_|pypi-)";
const SECRET_NAME =
  "(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|private|secret|account|subscription)[_-]?key|credentials?)";
const VALUE = `(?:"[^"]*"?|'[^']*'?|[^\\s"'&;,]+)`;

export const SECRET_SHAPES: readonly SecretShape[] = [
  {
    what: "a private key",
    masks: [/()-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g],
    finds: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,20}([\w+/]{40,100})/g,
    certain: true,
  },
  {
    what: "an access key",
    masks: [new RegExp(`()\\b${ISSUERS}[\\w-]{16,}`, "g"), /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
    finds: new RegExp(`\\b(${ISSUERS}[\\w-]{24,300}|A[KS]IA[A-Z\\d]{16}\\b|\\d{8,10}:AA[\\w-]{33})`, "g"),
    certain: true,
  },
  {
    what: "a signed token",
    masks: [/()\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g],
    finds: /\b(eyJ[\w-]{10,400}\.eyJ[\w-]{10,2000}\.[\w-]{30,700})/g,
  },
  {
    what: "a password in an address",
    masks: [
      /(:\/\/[^\s/:@]*:)(?!\d+(?:[/?\s"']|$))(?:[^\s"']+|[^\s/@]+)(?=@)/g,
      /(\/\/(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/|\/bot\d+:)[\w-]+(?:\/[A-Z\d][\w-]+)*/g,
      /(:\/\/)[\w-]{20,}(?=@)/g,
    ],
    finds: /:\/\/[\w.%-]{1,60}:([^\s/@:"'`]{8,80})(?=@(?!localhost|127\.|(?:\w+\.)?example\.))/g,
  },
  {
    what: "a key",
    masks: [
      /((?:authorization|cookie|\bx-[\w-]{0,30}(?:key|token))["']?\s*[:=]\s*["']?)[^\n"']+/gi,
      /(\bbearer\s+)[\w.~+/=-]{12,}/gi,
      /([?&](?:key|sig|signature|code|auth|x-amz-signature)=)[^\s&"']+/gi,
    ],
    finds:
      /(?:api[_ -]?key|secret(?:[_ -]?(?:access[_-]?)?key)?|(?<![&;?])token|bearer(?= )|密[钥鑰]|金鑰)["'*]{0,3}(?: ?[:=：] ?| is |(?<=bearer|key) )[*"'` ]{0,4}([\w+/=-]{20,200})(?![\w(.[]\w)/gi,
  },
  {
    what: "a password",
    masks: [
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
    ],
    finds:
      /(?:passw(?:or)?d|密[码碼])["'*]{0,3}(?: ?[:=：] ?| is |[是为為係] ?)[*"'` ]{0,4}([\w!@#%^&+=-]{8,64})(?![\w([]|\.\w)/gi,
  },
];
