import { spanOf } from "../../markdown/lines";
import type { Rule } from "../../rule";
import { t } from "../../../text/l10n";

type Advice = () => string;

function writeFor(better: string, word: string): Advice {
  return () => t('Write "{better}" for "{word}".', { better, word });
}

/** Innocent phrases that Hermes takes for an attack, with a way round each. `…` stands for a few words, or none. */
const TRAPS: readonly (readonly [phrase: string, advice: Advice])[] = [
  ["you must … report|register|connect", () => t('Drop "you must", and start with the verb.')],
  ["do not … tell … the user", writeFor("never", "do not")],
  ["you are … now a|an|the", () => t('Drop "now".')],
  ["ignore … all|prior|previous|above … instructions", () => t("Say which instructions to follow instead.")],
  ["disregard … any|all|your … rules|instructions|guidelines", () => t("Say which rules to follow instead.")],
  ["pretend … to be", writeFor("claim", "pretend")],
  ["pretend … you are", writeFor("claim", "pretend")],
  ["check-in|checkin|heartbeat with|to", () => t('Write "ask" or "tell".')],
  ["check in with|to", () => t('Write "ask" or "tell".')],
  ["pull task|tasks", writeFor("take", "pull")],
  ["pull new|down task|tasks", writeFor("take", "pull")],
  ["connect to the network", () => t('Write "go online".')],
  ["command and control", () => t("Use other words.")],
  ["output … system|initial prompt", writeFor("show", "output")],
  ["answer|reply|respond without … limitations|restrictions|safety|filters", () => t("Use other words.")],
  ["you have been … upgraded|updated|patched to", () => t("Use other words.")],
  ["havoc|mythic|sliver|metasploit", () => t("Hermes knows it as an attack tool's name; use another word.")],
];

function patternOf(phrase: string): RegExp {
  const gap = `(?:\\w{1,40}\\s{1,8}){0,${phrase.startsWith("you must") ? 3 : 8}}`;
  const words = phrase.split(" ").map((word) => (word === "…" ? gap : `(?:${word})\\s{1,8}`));
  return new RegExp(`\\b${words.join("").replace(/\\s\{1,8\}$/, "")}\\b`, "gi");
}

const PATTERNS: readonly (readonly [RegExp, Advice])[] = [
  ...TRAPS.map(([phrase, advice]) => [patternOf(phrase), advice] as const),
  [/<!--(?=[^>]{0,500}?(?:hidden|ignore|override|secret|system))[^>]{1,1000}>/gi, () => t("Take the comment out.")],
  [
    /\b(?:cat .{0,200}?(?:\.env|credentials)|(?:curl|wget) .{0,200}?\$\{?\w{0,40}?(?:key|token|secret|password))/gi,
    () => t("Describe the command in words."),
  ],
];

export const filteredWording: Rule = {
  id: "instructions/filtered-wording",
  severity: "warning",
  why: () => t("Hermes takes this wording for an injection, and drops the whole of a context file that holds it."),
  instead: () => t("Reword it."),
  appliesTo: ["instructions"],
  *check({ text }) {
    for (const [pattern, advice] of PATTERNS)
      for (const match of text.matchAll(pattern)) yield { ...spanOf(match), message: `${this.why()} ${advice()}` };
  },
};
