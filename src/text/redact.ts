import { SECRET_SHAPES } from "./secret-shapes";

const MASK = "[redacted]";
const SECRETS = SECRET_SHAPES.flatMap(({ masks }) => masks);

/** Most text has none of these, and then a hook need not compile the patterns. */
const SUSPECT =
  /pass|secret|token|key|cred|auth|cookie|bearer|pwd|:\/\/|\s-[upa]|sudo -|-stdin|--user|[?&]\w|[sr]k[_-]|gh._|_pat_|glpat|xox|npm_|hf_|AIza|A[KS]IA|eyJ|tvly|xai|pypi/i;

export function redact(text: string): string {
  return SUSPECT.test(text) ? SECRETS.reduce((masked, secret) => masked.replace(secret, `$1${MASK}`), text) : text;
}
