import { t } from "./l10n";

export interface SecretShape {
  /** What it is, as a sentence. */
  what: () => string;
  /** In every text that a mask matches. Most text has none, and then a hook need not compile the masks. */
  cue: RegExp;
  /** For redaction, where a miss is worse than a false alarm. The first group is kept, and the rest is masked. */
  masks(): RegExp[];
  /** For the linter, which must be right. The first group is the secret, and ends the match. */
  finds?: RegExp;
  /** Known by its issuer's prefix. Otherwise it is only a likely one. */
  certain?: boolean;
}

const { raw } = String;

const ISSUERS = raw`(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_(?!config|package)|hf_|AIza|tvly-|xai-|gsk_|pypi-|pplx-|whsec_)`;
const PASSWORD = raw`(?:pass[_-]?(?:w(?:or)?d|phrase|code)|密[码碼]|口令)`;
const KEY = raw`(?:secret|token|(?:api|app|access|private|secret|account|subscription|license|master)[_-]?key|credentials?|密[钥鑰]|秘钥|金鑰|令牌)`;
const SECRET_NAME = `(?:${PASSWORD}|${KEY})`;
/** These are words of their own only at the end of a name: `DB_PW`, but not `bypass` or `spin`. */
const SHORT_NAME = raw`(?:(?:(?<![a-z])|ssh|store|key|db|admin|root|user|require)pass|(?<![a-z])(?:pw|psk|pin|otp|creds)|(?<!old)pwd(?!=[/~])|_key|_auth)`;

const QUOTED = raw`(?:\\"(?:(?!\\").)*(?:\\")?|"(?:\\.|[^"\\])*"?|\$?'[^']*'?|[“「][^”」]*[”」]?)`;
/** `$(pass show deploy)` and `$MY_KEY` only say where a secret is kept. */
const LOOKUP = raw`\$(?:\((?:pass|gopass|cat) [\w ~./-]{1,100}\)|\{?[A-Z]+(?:_[A-Z]+)+\}?)`;
/** A value that is nothing but that. */
const REFERENCE = raw`(?:"${LOOKUP}"|${LOOKUP})(?![^\s&;])`;
/** A sign that separates values may also be part of a password. It ends one before a space, another sign or a name. */
const VALUE = raw`(?!${REFERENCE})(?:${QUOTED}|(?:[^\s"'&;,]|[&;,](?![\s"'&;,]|[\w .-]{1,30}=|$))+)`;
/** A whole word of a command line that is no option. */
const ARGUMENT = raw`(?!-)(?:${QUOTED}|[^\s"'|]+)`;
/** A word with a digit or a sign in it, which prose does not have. */
const ODD_WORD = raw`(?=[!#-&(-+\--~]*[\d_!@#$%^&*])[!#-&(-+\--~]{6,}`;
/** What is said about a password, where the password itself might stand. */
const PROSE = raw`(?:[a-z]+(?:ed|ing)|in(?:correct|valid)|wrong|empty|blank|not?|too|none|null|true|false|str(?:ing)?|the|an?|must|field|sorry|error|permission|authentication)\b`;
const SAME_COMMAND = raw`(?:\s(?:\\\r?\n|[^\n|;&]){0,200}?)?\s`;
const NO_PORT_OR_PATH = raw`(?![\d.:]+(?:\/(?:tcp|udp))?(?:\s|$)|[./~])`;

const UUID_OR_HEX = raw`(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32,})\b`;

/** Commands of databases, directories and vaults that take a secret among their plain arguments. All of those are masked. */
const SECRET_TAKERS = [
  raw`(?:vault|bao) (?:login|unwrap|operator unseal|token \w+|(?:kv put|kv patch|write) \S+)`,
  raw`bw (?:login|unlock)|ansible-vault encrypt_string|(?:doppler|infisical) secrets set`,
  raw`rabbitmqctl (?:add_user|change_password|authenticate_user)|mc (?:alias set|admin user add)`,
  raw`(?:mysql|mariadb-)admin${SAME_COMMAND}password|(?:redis|valkey)-cli${SAME_COMMAND}(?:auth|acl setuser)|set-(?:\w+-)?password`,
  raw`connect to \S+ user \S+ using|samba-tool user (?:add|create)|dscl \S+ -(?:passwd|authonly)`,
  raw`wpa_passphrase|mosquitto_passwd(?: -\w)* -\w?b`,
];

function anyCase(source: string): RegExp {
  return new RegExp(source, "gi");
}

/** The argument that follows an option of one of these programs. */
function option(programs: string, flag: string): RegExp {
  return new RegExp(raw`(\b(?:${programs})(?:\.exe)?${SAME_COMMAND}${flag})${ARGUMENT}`, "g");
}

/** "Login: ann@shop.test / ", before the password. */
const ACCOUNT =
  "(?:log-?in|sign-?in|credentials|creds|account|[账帐賬帳][号號户戶]|登[录入錄])[*\\s]{0,3}[:：][*`\\s]{0,4}(?:[\\w.+-]{1,60}@[\\w.-]{1,60}`? ?[/|] ?|[\\w.-]{1,40}`? [/|] )`?";
const KEY_LABEL = "\\b(?:api|(?:api|read|write|access|licen[cs]e)[_ -]?key)\\*{0,2} ?[:：=][*\"'` ]{0,4}";

export const SECRET_SHAPES: readonly SecretShape[] = [
  {
    what: () => t("This looks like a private key."),
    cue: /BEGIN /,
    masks: () => [/()-{4,5} ?BEGIN [A-Z\d ]*PRIVATE KEY[^]*?(?:END [A-Z\d ]*PRIVATE KEY[A-Z ]*-+|$)/g],
    finds: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,20}([\w+/]{40,100})/g,
    certain: true,
  },
  {
    what: () => t("This looks like an access key."),
    cue: new RegExp(raw`${ISSUERS}|A[KS]IA|SG\.|ya29`),
    masks: () => [
      new RegExp(raw`()\b${ISSUERS}[\w-]{16,}`, "g"),
      /()\b(?:A[KS]IA[A-Z\d]{16}\b|(?:SG|ya29)\.[\w.-]{16,})/g,
    ],
    finds: new RegExp(`\\b(${ISSUERS}[\\w-]{24,300}|A[KS]IA[A-Z\\d]{16}\\b|\\d{8,10}:AA[\\w-]{33})`, "g"),
    certain: true,
  },
  {
    what: () => t("This looks like a signed token."),
    cue: /eyJ/,
    masks: () => [/()\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g],
    finds: /\b(eyJ[\w-]{10,400}\.eyJ[\w-]{10,2000}\.[\w-]{30,700})/g,
  },
  {
    what: () => t("This looks like a password in an address."),
    cue: /:\/\/|@|\/bot/,
    masks: () => [
      /(:\/\/[^\s/:@]*:)(?!\d+(?:[/?\s"']|$))(?:[^\s"']+|[^\s/@]+)(?=@)/g,
      /(\/bot\d+:)[\w-]+/g,
      /(:\/\/)[\w-]{20,}(?=@)/g,
      // Without a scheme, as in `root:pw@tcp(db)`. An image's digest and a package's version have the same signs.
      /((?:^|[\s"'=(])(?!mailto|npm:)[\w.-]{1,60}:)[^\s"'/]{3,100}(?=@(?!sha\d|v?\d+(?:\.\d+){0,2}(?![\d.]))\w)/g,
    ],
    finds: /:\/\/[\w.%-]{1,60}:([^\s/@:"'`]{8,80})(?=@(?!localhost|127\.|(?:\w+\.)?example\.))/g,
  },
  {
    // Whoever knows such an address can post to it, or read from it.
    what: () => t("This looks like the address of a webhook."),
    cue: /hook|ntfy|hc-ping|\/with\/key/i,
    masks: () => [
      /(hook[\w-]{0,10}["']? ?[:=] ?["']?https?:\/\/[\w.:-]+\/)(?=[^\s"']*[\w-]{16})[^\s"'`<>)]+/gi,
      /(:\/\/(?:[\w.-]*\.)?(?:(?:web)?hooks?\.|ntfy\.|hc-ping\.)[\w.:-]+\/)[^\s"'`<>)]+/gi,
      /(:\/\/[^\s"']{1,200}?\/(?:[\w-]*hooks?(?:-test|\w{0,2})|with\/key)\/)(?=[^\s"'.]*[\w-]{16}(?![\w-]*\.\w))[^\s"'`<>)]+/gi,
    ],
  },
  {
    what: () => t("This looks like a key."),
    cue: /auth|cookie|x-|bearer|[?&]\w/i,
    masks: () => [
      /((?:authorization|cookie|\bx-[\w-]{0,30}(?:key|token))["']?\s*[:=]\s*["']?)[^\n"']+/gi,
      /(\bbearer\s+)[\w.~+/=-]{12,}/gi,
      /([?&](?:key|sig|signature|code|auth|x-amz-signature)=)[^\s&"']+/gi,
    ],
    finds:
      /(?:api[_ -]?key|secret(?:[_ -]?(?:access[_-]?)?key)?|(?<![&;?])token|bearer(?= )|密[钥鑰]|金鑰)["'*]{0,3}(?: ?[:=：] ?| is |(?<=bearer|key) )[*"'` ]{0,4}([\w+/=-]{20,200})(?![\w(.[]\w)/gi,
  },
  {
    what: () => t("This looks like a password."),
    cue: /pass|secret|token|key|cred|auth|pw|psk|pin|otp|identified|login|secure|[密秘金口令]/i,
    masks: () => [
      anyCase(
        raw`((?:${SECRET_NAME}(?:[_-]\w{1,20})?|${SHORT_NAME})["'\]]{0,2}\s{0,9}(?::?=>?)\s?)(?!=|\d{1,3}\b(?![^\s,;]))${VALUE}`,
      ),
      new RegExp(raw`(\bKEY=|\bAUTH[ =])${VALUE}`, "g"),
      // After a colon, prose is as likely as a value ("invalid token: expired"), so the value must look like one.
      anyCase(
        raw`((?:${SECRET_NAME}|_pass|"pass(?=")|\bpwd|\bauth)\\?["']?(?:[:：]| is )\s*)(?:${QUOTED}|${ODD_WORD})`,
      ),
      anyCase(raw`(${PASSWORD}(?:[:：] ?| is | ?[是为為係][:：]? ?))(?!${PROSE})[!#-&(-+\--~]{4,}`),
      anyCase(raw`(${PASSWORD} (?:to )?|(?:密[码碼钥鑰]|秘钥|金鑰|口令|令牌)[\u4e00-\u9fff ：]{0,5})(?!-)${ODD_WORD}`),
      anyCase(
        raw`(\b(?:identified(?: with \w+)? (?:by|as)|password(?: to)?|ConvertTo-SecureString(?: -String)?) N?)${QUOTED}`,
      ),
      // Such a word is as often an id or a hash, so only a name for a secret just before it gives it away.
      anyCase(
        raw`((?:${SECRET_NAME}|key|\bauth)s?(?:[\s:：="'\x60]{1,4}[a-z-]{1,12}){0,5}?[\s:：="'\x60(是为]{0,4})${UUID_OR_HEX}`,
      ),
      anyCase(raw`((?:[\w-]${SECRET_NAME}|(?:api|access)[_ -]?key)\x60? +\x60?)(?=[\w+/=-]*\d)[\w+/=-]{12,}`),
      anyCase(raw`(\bidentified by )(?!${PROSE})\w+`),
      anyCase(raw`(\bpassword(?: for \S+)? ?[=(] ?(?:password\()?)${QUOTED}`),
      anyCase(raw`(<\w{0,20}${SECRET_NAME}>)[^<]+(?=<\/)`),
      anyCase(
        raw`((?:(?:^|\s)--?[\w-]{0,20}(?:${SECRET_NAME}|${SHORT_NAME})|\bsetx? \S{0,80}(?:${SECRET_NAME}|pass))\s+)(?<!(?:-no|-ask|-with)-\S+\s+)${ARGUMENT}`,
      ),
      anyCase(raw`(\s\/(?:p|pass|pwd|rp):|\bsecret set \S+ (?:--body|-b) |-pass(?:in|out)? pass:)(?!\w+=\w)${VALUE}`),
      anyCase(raw`((?:auth\w{0,4} ?=? ?|\blogin|credential)\(${QUOTED}, ?)${QUOTED}`),
    ],
    finds:
      /(?:passw(?:or)?d|密[码碼])["'*]{0,3}(?: ?[:=：] ?| is |[是为為係] ?)[*"'` ]{0,4}([\w!@#%^&+=-]{8,64})(?![\w([]|\.\w)/gi,
  },
  {
    what: () => t("This looks like a password on a command line."),
    cue: /\s-\w*[upPUawkS]|--user|-stdin|with-token|passwd|kinit|secret|net use|sql|(?:exp|imp)dp|rman /,
    masks: () => [
      anyCase(
        raw`((?:\b(?:echo|printf)(?: -[ne]| ['"]?%s['"]?)? ))${VALUE}(?= ?\|[^|]{0,200}(?:-stdin|with-token|sudo -\w?S|passwd|kinit|secrets? (?:create|set|versions)))`,
      ),
      anyCase(raw`(\bsudo -\w?S[^\n]{0,200}<<< ?)${VALUE}`),
      /(\s(?:-u|-U|-a|--(?:proxy-)?user|--auth)[ =]?["'][^\s:%"']+[:%])[^"'\n]+/g,
      /(\s(?:-u|-U|-a|--(?:proxy-)?user|--auth)[ =]?[^\s:%"']+[:%])(?!\d+\s)[^\s"']+/g,
      // Whatever the program, -p beside a user's name is that user's password.
      new RegExp(
        raw`(\s(?:-[uU] ?|--user(?:name)?[ =])[^\s-]\S*${SAME_COMMAND}-[pP] ?)${NO_PORT_OR_PATH}${ARGUMENT}`,
        "g",
      ),
      option(raw`mysql\w*|mariadb[\w-]*|7za?|(?:un)?rar`, "-p"),
      option("sshpass|login|twine|mongo\\w*|cqlsh|cypher-shell", "-p ?"),
      option("sqlcmd|bcp|[io]sql|ipmitool|mosquitto_\\w+|(?:un)?zip", "-P ?"),
      option("redis-cli|valkey-cli", "-a "),
      option("ldap\\w+|add-(?:generic|internet)-password", "-[xZ]*w ?"),
      option("ldappasswd|slappasswd", "-s ?"),
      option("ldappasswd", "-a ?"),
      option("kadmin", "-w "),
      option("openssl (?:enc|aes\\S*)", "-k "),
      new RegExp(
        raw`(\bhtpasswd -\w*b\w* (?:[^\s|]+ ){1,2}|\bnet user? (?:\w: )?\S+ (?:\/\S+ )?(?!\/)|\b(?:sqlplus|sqlldr|(?:exp|imp)dp|rman target) (?:-\w+ )*(?:userid=)?\w+\/|\bisql (?:-v )?\w\S* \w\S* )${ARGUMENT}`,
        "g",
      ),
    ],
  },
  {
    what: () => t("This looks like a secret given to a database, a directory or a vault."),
    cue: /vault|bao |bw |secret|ssm |rabbitmq|mc a|passw|passphrase|-cli| using |samba|dscl/i,
    masks: () => [
      anyCase(raw`(\b(?:${SECRET_TAKERS.join("|")}) )(?:${QUOTED}|\\\r?\n|(?! ?(?:&&|[|;\n]| \d?>))[^"'\x60])+`),
      option("az keyvault|aws (?:secretsmanager|ssm)", "--(?:value|secret-string)[ =]"),
      anyCase(raw`(--from-literal[ =]["']?[\w.-]+=)${VALUE}`),
    ],
  },
  {
    what: () => t("This looks like a password beside its account."),
    cue: /log-?in|sign-?in|cred|account|[账帐賬帳登]/i,
    masks: () => [new RegExp(`(${ACCOUNT})[^\\s"'\`]{6,}`, "gi")],
    finds: new RegExp(`${ACCOUNT}([\\w!@#%^&+=-]{8,64})(?![\\w/([]|\\.\\w)`, "gi"),
  },
  {
    what: () => t("This looks like a key."),
    cue: /api|key/i,
    masks: () => [new RegExp(`(${KEY_LABEL})(?=[a-z]*\\d)[a-z\\d]{16,}`, "gi")],
    finds: new RegExp(`${KEY_LABEL}([a-z\\d]{16,200})(?![\\w/([-]|\\.\\w)`, "gi"),
  },
];
