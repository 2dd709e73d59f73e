import { parseRegExpLiteral } from "@eslint-community/regexpp";

const FILLERS = [..."x1 ./-_"];

/** Texts that a pattern matches, which between them take each of its alternatives and each character that it lists. */
export function samplesOf(pattern: RegExp): string[] {
  const inTurn = (lists: string[][]) =>
    Array.from({ length: Math.max(1, ...lists.map((list) => list.length)) }, (_, at) =>
      lists.map((list) => list[at % list.length]).join(""),
    );
  const of = (node): string[] => {
    if (node.type === "Character") return [String.fromCodePoint(node.value)];
    if (node.type === "Alternative") return inTurn(node.elements.map(of));
    if (node.type === "Quantifier")
      return [...of(node.element).map((one) => one.repeat(node.min || 1)), ...(node.min === 0 ? [""] : [])];
    if (node.type === "CharacterClassRange") return of(node.min);
    if (node.type === "CharacterClass" && !node.negate) return node.elements.flatMap(of);
    if (node.type.startsWith("Character")) return [FILLERS.find((one) => new RegExp(node.raw).test(one)) ?? ""];
    return node.alternatives && !node.negate ? node.alternatives.flatMap(of) : [""];
  };
  const whole = new RegExp(pattern.source, pattern.flags.replace("g", ""));
  return [...new Set(of(parseRegExpLiteral(pattern).pattern))].filter((text) => whole.test(text));
}
