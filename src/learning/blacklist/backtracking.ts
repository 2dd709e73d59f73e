import { RegExpParser, visitRegExpAST, type AST } from "@eslint-community/regexpp";
import { WINDOW } from "./custom";

/** Room for two open-ended gaps, as in `a.*b.*c`, with a few small choices beside them. */
const MOST_WAYS = 8 * WINDOW * WINDOW;

/** A set of characters, as one bit for each character of a sample that tells the pattern's sets apart. */
type Characters = bigint;
type Node = AST.Element | AST.Alternative;

function sampleFor(pattern: AST.Pattern): string[] {
  const codes = new Set([...Array(128).keys(), 0xa0, 0xe9, 0x3b1, 0x430, 0x3042, 0x4e2d, 0xac00, 0x1f600]);
  visitRegExpAST(pattern, { onCharacterEnter: ({ value }) => codes.add(value) });
  return [...codes].map((code) => String.fromCodePoint(code));
}

function isSingle(node: Node): boolean {
  return node.type === "Character" || node.type === "CharacterSet" || node.type === "CharacterClass";
}

/** Estimates in how many ways a pattern can match one piece of text, each of which a failing match must try. */
class Ambiguity {
  private readonly sets = new Map<string, Characters>();

  constructor(
    private readonly sample: readonly string[],
    private readonly flags: string,
  ) {}

  /** `next` is what may come after the node. */
  ways(node: Node, next: Characters): number {
    if (node.type === "Alternative") {
      let [ways, following] = [1, next];
      for (const element of node.elements.toReversed()) {
        ways *= this.ways(element, following);
        following = this.first(element, following);
      }
      return ways;
    }
    if (node.type === "Quantifier") {
      const own = this.first(node.element, 0n);
      const inner = this.ways(node.element, node.max > 1 ? own | next : next);
      const stops = (own & next) === 0n ? 1 : Math.min(node.max - node.min + 1, WINDOW);
      return stops * inner ** Math.min(node.max, WINDOW);
    }
    return "alternatives" in node ? this.choices(node.alternatives, next) : 1;
  }

  choices(alternatives: readonly AST.Alternative[], next: Characters): number {
    const rivals = (one: AST.Alternative): AST.Alternative[] =>
      alternatives.filter((other) => other === one || !this.differ(one, other, next));
    const ways = new Map(alternatives.map((one) => [one, this.ways(one, next)]));
    return Math.max(...alternatives.map((one) => rivals(one).reduce((sum, rival) => sum + (ways.get(rival) ?? 1), 0)));
  }

  private differ(a: AST.Alternative, b: AST.Alternative, next: Characters): boolean {
    for (let at = 0; ; at++) {
      const [x, y] = [a.elements[at], b.elements[at]];
      if ((this.firstOf(a.elements, at, next) & this.firstOf(b.elements, at, next)) === 0n) return true;
      if (!x || !y || !isSingle(x) || !isSingle(y)) return false;
    }
  }

  private firstOf(elements: readonly AST.Element[], from: number, next: Characters): Characters {
    return elements.slice(from).reduceRight((following, element) => this.first(element, following), next);
  }

  private first(node: Node, next: Characters): Characters {
    if (node.type === "Alternative") return this.firstOf(node.elements, 0, next);
    if (node.type === "Assertion") return next;
    if (node.type === "Backreference") return -1n;
    if (node.type === "Quantifier") return this.first(node.element, next) | (node.min === 0 ? next : 0n);
    if ("alternatives" in node) return node.alternatives.reduce((all, one) => all | this.first(one, next), 0n);
    let set = this.sets.get(node.raw);
    if (set === undefined) {
      const test = new RegExp(node.raw, this.flags);
      set = this.sample.reduce((bits, character) => (bits << 1n) | BigInt(test.test(character)), 0n);
      this.sets.set(node.raw, set);
    }
    return set;
  }
}

/** Whether a valid pattern can backtrack for so long that it seems to hang. It errs towards yes. */
export function canHang({ source, unicode }: RegExp): boolean {
  const pattern = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
  return new Ambiguity(sampleFor(pattern), unicode ? "iu" : "i").choices(pattern.alternatives, 0n) > MOST_WAYS;
}
