import { canHang } from "./backtracking";
import { comparable, type CustomRule } from "./blacklist";
import { customFindings, phrasePattern } from "./custom";
import { FAULTS } from "./faults";
import { RULE_KEYS, SEVERITIES } from "./keys";
import type { Reader, Text, Value } from "./reader";
import { t } from "../../text/l10n";

const LONGEST_PATTERN = 1000;

function readPattern(reader: Reader, source: Text): RegExp[] {
  if (source.text.length > LONGEST_PATTERN) {
    reader.report(
      FAULTS.invalidPattern,
      source,
      t("A pattern may have {longest} characters at most. Split it.", { longest: LONGEST_PATTERN }),
    );
    return [];
  }
  try {
    // Unicode mode refuses harmless escapes such as `\-`, so it is used only where it is needed.
    const pattern = new RegExp(source.text, /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source.text) ? "giu" : "gi");
    if (pattern.test(""))
      reader.report(FAULTS.invalidPattern, source, t("This pattern matches empty text, and so every line."));
    else if (!canHang(pattern)) return [pattern];
    else {
      reader.report(
        FAULTS.slowPattern,
        source,
        t(
          "This pattern can match the same text in so many ways that it could hang the check. Avoid a repeat inside a repeat, as in (a+)+, alternatives that overlap, and more than two of .* in a row.",
        ),
      );
    }
  } catch (error) {
    const reason = error instanceof Error ? (error.message.split(": ").at(-1) ?? "") : "";
    reader.report(
      FAULTS.invalidPattern,
      source,
      t("This is not a regular expression: {reason}. Correct it, or list it under phrases.", { reason }),
    );
  }
  return [];
}

function readPhrase(reader: Reader, phrase: Text): RegExp[] {
  if (comparable(phrase.text) && phrase.text.length <= LONGEST_PATTERN) return [phrasePattern(phrase.text)];
  reader.report(
    FAULTS.invalidValue,
    phrase,
    t("A phrase needs words, and may have {longest} characters at most.", { longest: LONGEST_PATTERN }),
  );
  return [];
}

/** One of the user's own rules, with its examples checked. */
export function readRule(reader: Reader, value: Value): { rule: CustomRule; id: Text } | undefined {
  const fields = reader.map(value, Object.keys(RULE_KEYS));
  const id = reader.text(fields.get("id"));
  const phrases = reader.texts(fields.get("phrases"));
  const patterns = reader.texts(fields.get("patterns"));
  const rule: CustomRule = {
    id: id?.text ?? "",
    message: reader.text(fields.get("message"))?.text.trim(),
    severity: reader.choice(fields.get("severity"), SEVERITIES) ?? "warning",
    phrases: phrases.flatMap((phrase) => readPhrase(reader, phrase)),
    patterns: patterns.flatMap((pattern) => readPattern(reader, pattern)),
  };
  const head = id ?? [...fields.values()][0]?.keySpan;
  if (!head) return undefined;
  if (!id || !/^[\p{L}\p{N}_-]+$/u.test(id.text))
    reader.report(FAULTS.invalidValue, head, t("A rule needs an id of letters, digits and hyphens."));
  if (phrases.length + patterns.length === 0)
    reader.report(FAULTS.invalidValue, head, t("A rule needs phrases or patterns to find."));

  const complete = rule.patterns.length === patterns.length;
  const finds = ({ text }: Text): boolean => !customFindings(text, [rule]).next().done;
  for (const example of reader.texts(fields.get("mustMatch"))) {
    if (complete && !finds(example))
      reader.report(FAULTS.example, example, t("The rule must match this example, but does not."));
  }
  for (const example of reader.texts(fields.get("mustNotMatch"))) {
    if (finds(example)) reader.report(FAULTS.example, example, t("The rule must not match this example, but does."));
  }
  return id && { rule, id };
}
