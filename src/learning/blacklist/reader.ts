import { isMap, isScalar, isSeq } from "yaml";
import { misspelt, replacing, type Finding } from "../finding";
import type { Span } from "../markdown/lines";
import { nearest } from "../markdown/nearest";
import { fieldsOf, isEmpty, nodeSpan, repeats, scalarOf, type Field } from "../markdown/yaml";
import { finding, type RuleInfo } from "../rule";
import { FAULTS } from "./faults";
import { t } from "../../text/l10n";

export type Value = Pick<Field, "key" | "node" | "span">;
export type Text = Span & { text: string };

function notAKey(names: { key: string; parent: string }): string {
  return t('"{key}" is not a key in {parent}, and is ignored.', names);
}

/** Reads values of the expected kinds out of YAML, and notes a finding for each that is not. */
export class Reader {
  readonly findings: Finding[] = [];

  report(rule: RuleInfo, { start, end }: Span, message: string): void {
    this.findings.push(finding(rule, { start, end, message }));
  }

  /** Reports a word that is not among the choices, with the nearest as its fix. */
  unknown(rule: RuleInfo, word: Text, choices: readonly string[], message: string): void {
    const meant = nearest(word.text, choices);
    const said = meant === undefined ? { message } : misspelt(word, message, meant);
    this.findings.push(finding(rule, { start: word.start, end: word.end, ...said }));
  }

  map(value: Value | undefined, keys: readonly string[], stray = notAKey): Map<string, Field> {
    if (!value || isEmpty(value.node)) return new Map();
    if (!isMap(value.node)) {
      this.report(
        FAULTS.invalidValue,
        value.span,
        t('Expected keys with values in {parent}, as in "{key}: …".', { parent: value.key, key: keys[0] ?? "" }),
      );
      return new Map();
    }
    const fields = fieldsOf(value.node);
    for (const { key, keySpan } of repeats(fields, ({ key }) => key)) {
      const message = t('"{key}" is given twice, so one would be lost. Merge them.', { key });
      this.findings.push(finding(FAULTS.duplicate, { ...keySpan, message, severity: "error" }));
    }
    for (const { key, keySpan } of fields.filter(({ key }) => !keys.includes(key))) {
      this.unknown(FAULTS.unknownKey, { ...keySpan, text: key }, keys, stray({ key, parent: value.key }));
    }
    return new Map(fields.filter(({ key }) => keys.includes(key)).map((field) => [field.key, field]));
  }

  /** A single value counts as a list of one. */
  list(value: Value | undefined): Value[] {
    if (!value) return [];
    const items = isSeq(value.node) ? value.node.items : [value.node];
    if (isSeq(value.node) && value.node.flow) for (const item of items) this.checkCommas(item);
    return items
      .filter((node) => !isEmpty(node))
      .map((node) => ({ key: value.key, node, span: nodeSpan(node) ?? value.span }));
  }

  /** In `[a，b]` the full-width comma divides nothing, so neither would be found. */
  private checkCommas(item: unknown): void {
    const span = nodeSpan(item);
    const text = isScalar(item) && item.type === "PLAIN" ? String(item.value) : "";
    if (!span || !/[，、]/.test(text)) return;
    const message = t('Only "," divides a list, so this is one value. If it is meant as one, put it in quotes.');
    const fix = replacing(span, text.replace(/ ?[，、] ?/g, ", "), t('Divide it with ","'));
    this.findings.push(finding(FAULTS.invalidValue, { ...span, severity: "warning", message, fix }));
  }

  text(value: Value | undefined): Text | undefined {
    if (!value) return undefined;
    const scalar = scalarOf(value.node);
    const text = typeof scalar === "string" || typeof scalar === "number" ? String(scalar) : "";
    if (text.trim()) return { ...value.span, text };
    this.report(
      FAULTS.invalidValue,
      value.span,
      t("Expected text in {key}. Put it in quotes if it holds a colon, a # or a bracket.", { key: value.key }),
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
      this.report(FAULTS.duplicate, twice, t("This is listed twice. Keep one."));
  }

  choice<Choice extends string>(value: Value | undefined, choices: readonly Choice[]): Choice | undefined {
    if (!value) return undefined;
    const text = String(scalarOf(value.node));
    const chosen = choices.find((choice) => choice.toLowerCase() === text.normalize("NFKC").toLowerCase());
    if (!chosen)
      this.unknown(
        FAULTS.invalidValue,
        { ...value.span, text },
        choices,
        t("Expected one of {choices}.", { choices: choices.join(t(", ")) }),
      );
    return chosen;
  }
}
