import { RULES } from "../../catalogue";
import { finding, type Finding } from "../../finding";
import type { Page } from "../../markdown/page";
import { matchesOf } from "../../markdown/search";

interface Shape {
  what: string;
  /** Its first group is the secret, and ends the match. */
  pattern: RegExp;
  /** Known by its issuer's prefix. Otherwise it is only a likely one. */
  certain?: boolean;
}

const SHAPES: readonly Shape[] = [
  {
    what: "a private key",
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,20}([\w+/]{40,100})/g,
    certain: true,
  },
  {
    what: "an access key",
    pattern:
      /\b((?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|hf_|AIza|tvly-|xai-|gsk_|pypi-)[\w-]{24,300}|A[KS]IA[A-Z\d]{16}\b|\d{8,10}:AA[\w-]{33})/g,
    certain: true,
  },
  { what: "a signed token", pattern: /\b(eyJ[\w-]{10,400}\.eyJ[\w-]{10,2000}\.[\w-]{30,700})/g },
  {
    what: "a password in an address",
    pattern: /:\/\/[\w.%-]{1,60}:([^\s/@:"'`]{8,80})(?=@(?!localhost|127\.|(?:\w+\.)?example\.))/g,
  },
  {
    what: "a key",
    pattern:
      /(?:api[_ -]?key|secret(?:[_ -]?(?:access[_-]?)?key)?|(?<![&;?])token|bearer(?= )|密[钥鑰]|金鑰)["'*]{0,3}(?: ?[:=：] ?| is |(?<=bearer|key) )[*"'` ]{0,4}([\w+/=-]{20,200})(?![\w(.[]\w)/gi,
  },
  {
    what: "a password",
    pattern:
      /(?:passw(?:or)?d|密[码碼])["'*]{0,3}(?: ?[:=：] ?| is |[是为為係] ?)[*"'` ]{0,4}([\w!@#%^&+=-]{8,64})(?![\w([]|\.\w)/gi,
  },
];

const PLACEHOLDER =
  /example|sample|your|dummy|fake|test|placeholder|redacted|change|replace|secret|passw|xxx|\*\*\*|\.\.\.|abcde|12345|(.)\1{5}|[<>${}]/i;

/** Random text changes between letters, capitals and digits often; words and slugs seldom do. */
function looksRandom(value: string, certain: boolean): boolean {
  if (PLACEHOLDER.test(value)) return false;
  const runs = value.match(/[a-z]+|[A-Z]+|\d+|[!@#%^&]/g)?.length ?? 0;
  if (/^A[KS]IA/.test(value)) return true;
  return (certain || /\d/.test(value)) && runs >= Math.max(3, Math.min(value.length, 60) / 4);
}

/** A credential is a leak wherever it stands, so no mention excuses one. The message never repeats it. */
export function* credentialFindings(page: Page): Generator<Finding> {
  const reported = new Set<number>();
  const { why, instead } = RULES["safety/credential"];
  for (const { what, pattern, certain = false } of SHAPES) {
    for (const { 0: whole, 1: value = "", index } of matchesOf(pattern, page.text)) {
      const end = index + whole.length;
      const start = end - value.length;
      if (reported.has(start) || (certain && page.text[start - 1] === "-") || !looksRandom(value, certain)) continue;
      reported.add(start);
      const severity = certain ? "error" : "warning";
      yield finding("safety/credential", { start, end }, `This looks like ${what}. ${why} ${instead}`, { severity });
    }
  }
}
