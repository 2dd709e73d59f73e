import { isMap, isSeq } from "yaml";
import type { RuleId } from "../catalogue";
import { finding, replacing, type Finding } from "../finding";
import type { Span } from "../markdown/lines";
import { nearest } from "../markdown/nearest";
import { fieldsOf, isEmpty, nodeSpan, repeats, scalarOf, type Field } from "../markdown/yaml";

export type Value = Pick<Field, "key" | "node" | "span">;
export type Text = Span & { text: string };

/** Reads values of the expected kinds out of YAML, and notes a finding for each that is not. */
export class Reader {
  readonly findings: Finding[] = [];

  report(rule: RuleId, span: Span, message: string): void {
    this.findings.push(finding(rule, span, message));
  }

  /** Reports a word that is not among the choices, with the nearest as its fix. */
  unknown(rule: RuleId, word: Text, choices: Iterable<string>, message: string): void {
    const meant = nearest(word.text, choices);
    const fix = meant === undefined ? {} : replacing(word, meant, `Change to "${meant}"`);
    this.findings.push(finding(rule, word, meant === undefined ? message : `${message} Did you mean "${meant}"?`, fix));
  }

  map(value: Value | undefined, keys: readonly string[], noun = "key"): Map<string, Field> {
    if (!value || isEmpty(value.node)) return new Map();
    if (!isMap(value.node)) {
      this.report(
        "blacklist/invalid-value",
        value.span,
        `Expected keys with values in ${value.key}, as in "${keys[0] ?? ""}: …".`,
      );
      return new Map();
    }
    const fields = fieldsOf(value.node);
    for (const { key, keySpan } of repeats(fields, ({ key }) => key)) {
      const message = `"${key}" is given twice, so one would be lost. Merge them.`;
      this.findings.push(finding("blacklist/duplicate", keySpan, message, { severity: "error" }));
    }
    for (const { key, keySpan } of fields.filter(({ key }) => !keys.includes(key))) {
      this.unknown(
        "blacklist/unknown-key",
        { ...keySpan, text: key },
        keys,
        `"${key}" is not a ${noun} in ${value.key}, and is ignored.`,
      );
    }
    return new Map(fields.filter(({ key }) => keys.includes(key)).map((field) => [field.key, field]));
  }

  /** A single value counts as a list of one. */
  list(value: Value | undefined): Value[] {
    if (!value) return [];
    const items = isSeq(value.node) ? value.node.items : [value.node];
    return items
      .filter((node) => !isEmpty(node))
      .map((node) => ({ key: value.key, node, span: nodeSpan(node) ?? value.span }));
  }

  text(value: Value | undefined): Text | undefined {
    if (!value) return undefined;
    const scalar = scalarOf(value.node);
    const text = typeof scalar === "string" || typeof scalar === "number" ? String(scalar) : "";
    if (text.trim()) return { ...value.span, text };
    this.report(
      "blacklist/invalid-value",
      value.span,
      `Expected text in ${value.key}. Put it in quotes if it holds a colon, a # or a bracket.`,
    );
    return undefined;
  }

  texts(value: Value | undefined): Text[] {
    const texts = this.list(value).flatMap((item) => this.text(item) ?? []);
    this.distinct(texts);
    return texts;
  }

  distinct(texts: readonly Text[]): void {
    for (const twice of repeats(texts, ({ text }) => text))
      this.report("blacklist/duplicate", twice, "This is listed twice. Keep one.");
  }

  choice<Choice extends string>(value: Value | undefined, choices: readonly Choice[]): Choice | undefined {
    if (!value) return undefined;
    const text = String(scalarOf(value.node));
    const chosen = choices.find((choice) => choice === text);
    if (!chosen)
      this.unknown(
        "blacklist/invalid-value",
        { ...value.span, text },
        choices,
        `Expected one of ${choices.join(", ")}.`,
      );
    return chosen;
  }
}
