import { en } from "./en";
import { zh } from "./zh";

type Phrase = keyof typeof en;

function alternatives(lines: string): string {
  return lines.replace(/\s*\n\s*/g, "|");
}

function inEveryLanguage(name: Phrase): RegExp {
  const english = en[name];
  const words = typeof english === "string" ? english && `\\b(?:${alternatives(english)})(?!\\w)` : english.source;
  return new RegExp([words, alternatives(zh[name] ?? "")].filter(Boolean).join("|"), "i");
}

/** A pattern for each thing that a text may say. Rules know these names, and no language. */
export const says = Object.fromEntries(
  (Object.keys(en) as Phrase[]).map((name) => [name, inEveryLanguage(name)]),
) as Record<Phrase, RegExp>;
