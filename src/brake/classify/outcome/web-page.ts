import { excerpt } from "../../../text/excerpt";
import { setOf } from "../../../shell/programs";
import type { Call } from "../../call";
import { wordsOf, type Intent } from "../intent";
import { markOf } from "../marks";
import { FOREIGN_WRONG_PASSWORD } from "./languages";
import { endsOf } from "./lines";

/** What a browser call shows of a sign-in. The engine puts several together, since few calls name their page. */
export interface Page {
  /** Whose page it is, if the call says where it is. */
  site?: "own" | "third-party" | undefined;
  /** The mark of the site's name, as in "shop" for `www.shop.example`. */
  name?: string | undefined;
  /** Its words are those of a well-known provider's form. */
  ofProvider?: true | undefined;
  /** Its address or its fields are those of a sign-in. */
  isForm?: true | undefined;
  /** The call typed, clicked or submitted. */
  acted?: true | undefined;
  /** The words in which the page turns down a sign-in. */
  refusal?: string | undefined;
}

const BROWSERS = setOf("browser playwright puppeteer chrome selenium stagehand browserbase firefox safari");
const ACTS = setOf("click type fill press submit key keys act input evaluate");
const PAGE_VERBS = setOf("navigate click type read open screenshot");
const ADDRESS = /(?:(?<!\/)\burl|navigated to|address)\W{1,6}(https?:\/\/[^\s"'\\]+)/i;
/** The project's own site: on this machine or its network, or a preview of it. */
const OWN_HOST =
  /^[^.]+$|^[\d.]+$|\.(?:local|localhost|test|internal|lan|vercel\.app|netlify\.app|pages\.dev|github\.dev|fly\.dev|onrender\.com|herokuapp\.com|trycloudflare\.com)$|ngrok|(?:^|[.-])(?:staging|stage|preview|dev|test|qa|uat)[.-]/;
const FORM_ADDRESS =
  /(?:^|[/.#])(?:log-?[io]n|sign[-_]?in|sessions?|sso|o?auth2?|authorize|passport|accounts)(?:[/.]|$)/i;
const PASSWORD_FIELD =
  /(?:textbox|input|field)[^\n]{0,40}(?:password|密[码碼]|パスワード|비밀번호|пароль|passwort|kennwort|mot de passe|contraseña|senha)/i;
const WRONG_PASSWORD =
  /(?:incorrect|invalid|wrong|bad) (?:\w+,? ){0,4}(?:password|credentials|login)|(?:password|credentials|details)\b.{0,50}\b(?:incorrect|invalid|wrong|not (?:correct|valid|right|match|recogni[sz]ed)|n['’]t (?:correct|valid|right|match))|(?:password|credentials)\b.{0,30}n['’]t (?:right|match)|(?:log ?in|sign.?in|authentication) (?:attempt )?(?:has )?failed|(?:n['’]t|not|unable to) (?:sign|log) (?:you )?in|too many (?:failed |login |sign-in )+attempts|account (?:has been|is) (?:temporarily )?locked/i;
const PROVIDERS_FORM =
  /(?:sign|log) in to (?:your )?(?:github|gitlab|google|microsoft|aws|slack|atlassian)\b|couldn['’]t sign you in/i;
/** A longer line is probably an article about sign-ins, not a refusal. */
const MAX_REFUSAL = 240;

function namesOf(call: Call, { main }: Intent): string[] {
  // Tests that drive a browser are the project's own.
  if (call.tool === "shell")
    return main.flatMap(({ program, args }) =>
      /browser|-cli$/.test(program) ? wordsOf(`${program} ${args[0] ?? ""}`) : [],
    );
  return wordsOf(call.name);
}

export function isBrowserCall(call: Call, intent: Intent): boolean {
  const words = namesOf(call, intent);
  const onPage = (words.includes("page") || words.includes("element")) && words.some((word) => PAGE_VERBS.has(word));
  return onPage || words.some((word) => BROWSERS.has(word));
}

export function pageOf(call: Call, intent: Intent): Page | undefined {
  if (!isBrowserCall(call, intent)) return undefined;
  // A snapshot often comes inside JSON.
  const text = endsOf(call.output ?? "")
    .replaceAll("\\n", "\n")
    .replaceAll('\\"', '"');
  const input = call.input.slice(0, 400);
  const verbs = [...namesOf(call, intent), ...wordsOf(/"(?:action|kind)": ?"(\w+)"/.exec(input)?.[1] ?? "")];
  const acted = verbs.some((word) => ACTS.has(word));
  const address = ADDRESS.exec(text)?.[1] ?? (acted ? undefined : /https?:\/\/[^\s"']+/.exec(input)?.[0]);
  const [, host, path = ""] = /\/\/(?:[^/@]*@)?([^/:?#]+)(?::\d+)?([^?]*)/.exec(address?.toLowerCase() ?? "") ?? [];
  const refuses = (line: string): boolean =>
    line.length <= MAX_REFUSAL &&
    !/^\W*link\b|waiting for/i.test(line) &&
    (WRONG_PASSWORD.test(line) || FOREIGN_WRONG_PASSWORD.test(line));
  const refusal = text.split(/\n|", ?"/).find(refuses);
  return {
    site: host === undefined ? undefined : OWN_HOST.test(host) ? "own" : "third-party",
    name: host && markOf(host.replace(/(?:\.com?)?\.\w+$/, "").replace(/^.*\.|-/g, "")),
    isForm: FORM_ADDRESS.test(`${host ?? ""}${path}`) || PASSWORD_FIELD.test(text) || undefined,
    ofProvider: PROVIDERS_FORM.test(text) || undefined,
    acted: acted || undefined,
    refusal:
      refusal && excerpt(/^\W*\w+ "(.+)"/.exec(refusal)?.[1] ?? refusal.replace(/^\s*- (?:\w+[^:"]{0,20}: )?/, "")),
  };
}
