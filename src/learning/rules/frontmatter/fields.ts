import { isAlias, isMap, isScalar, isSeq } from "yaml";
import { finding, replacing, type Finding } from "../../finding";
import { isOneOffName } from "../lesson/one-off-residue";
import type { Shape, Subject } from "../../subject";
import { codePoints, type Span } from "../../markdown/lines";
import { nearest } from "../../markdown/nearest";
import { isEmpty, nodeSpan, scalarOf, type Field } from "../../markdown/yaml";
import { profileOf } from "./hosts";

const LONGEST = { name: 64, description: 1024, compatibility: 500 };
const PLATFORM = /^(?:macos|darwin|linux|win(?:dows|32)?|termux|android)$/i;

function fits(node: unknown, shape: Shape): boolean {
  if (isAlias(node) || isEmpty(node)) return true;
  if (shape === "map") return isMap(node);
  if (shape === "boolean") return /^(?:true|false)$/i.test(String(scalarOf(node)));
  return isScalar(node) || (shape === "text or list" && isSeq(node));
}

export function* nameFindings(field: Field | undefined, top: Span, subject: Subject): Generator<Finding> {
  const { skill } = subject;
  const { title, lenient, forgiving, name: valid, nameRule } = profileOf(subject);
  const value = scalarOf(field?.node);
  const name = typeof value === "string" || typeof value === "number" ? String(value).normalize("NFKC") : "";
  const span = field?.span ?? top;
  if (isOneOffName(name || (skill ?? ""))) {
    const message =
      "This name belongs to one task or one day, so the skill will not be found for the next. Name the kind of work instead.";
    yield finding("lesson/one-off-residue", span, message);
  }
  const usable = skill !== undefined && valid.test(skill) && name !== "";
  const fix = usable ? replacing(span, skill, `Name it "${skill}", as its folder is`) : {};
  if (!name) {
    if (!lenient) yield finding("frontmatter/name", span, `The skill has no name. Add "name: ${skill ?? "…"}".`);
  } else if (codePoints(name) > LONGEST.name) {
    yield finding(
      "frontmatter/name",
      span,
      `The name has ${codePoints(name)} characters; the most is ${LONGEST.name}.`,
      fix,
    );
  } else if (!valid.test(name)) {
    yield finding("frontmatter/name", span, `${title} expects a name of ${nameRule}.`, fix);
  } else if (skill !== undefined && name !== skill.normalize("NFKC")) {
    // Hermes and Claude Code load such a skill without complaint.
    const severity = lenient || forgiving ? "info" : "warning";
    const message = `The name differs from the folder's, "${skill}", so the skill goes by two names.`;
    yield finding("frontmatter/name", span, message, { severity, ...fix });
  }
}

export function* descriptionFindings(field: Field | undefined, top: Span, subject: Subject): Generator<Finding> {
  const value = scalarOf(field?.node);
  const span = field?.keySpan ?? top;
  if (isAlias(field?.node)) return;
  if (typeof value !== "string" || !value.trim()) {
    const problem =
      isEmpty(field?.node) || typeof value === "string"
        ? "The skill has no description"
        : "The description is not text";
    const message = `${problem}, and that is all an agent sees when it chooses a skill. Say what it does and when to use it.`;
    yield finding("frontmatter/description", span, message, {
      severity: profileOf(subject).lenient ? "warning" : "error",
    });
  } else if (codePoints(value.trim()) > LONGEST.description) {
    const message = `The description has ${codePoints(value.trim())} characters; what is over ${LONGEST.description} may be cut or refused.`;
    yield finding("frontmatter/description", span, message, { severity: "warning" });
  }
}

export function* fieldFindings(fields: readonly Field[], base: number, subject: Subject): Generator<Finding> {
  const { title, fields: shapes } = profileOf(subject);
  const present = new Set(fields.map(({ key }) => key));
  const absent = ["description", ...Object.keys(shapes)].filter((key) => key.length > 7 && !present.has(key));
  for (const { key, keySpan, node, span } of fields) {
    const shape = Object.hasOwn(shapes, key) ? shapes[key] : undefined;
    const meant = shape || key === "name" || key === "description" ? undefined : nearest(key, absent);
    if (meant) {
      yield finding(
        "frontmatter/field",
        keySpan,
        `${title} ignores "${key}". Did you mean "${meant}"?`,
        replacing(keySpan, meant, `Change to "${meant}"`),
      );
    } else if (shape && !fits(node, shape)) {
      const expected = {
        text: "text",
        boolean: "true or false",
        map: "a map of keys and values",
        "text or list": "text or a list",
      };
      yield finding("frontmatter/field", keySpan, `${title} expects "${key}" to be ${expected[shape]}.`);
    } else if (shape && key === "compatibility" && codePoints(String(scalarOf(node))) > LONGEST.compatibility) {
      yield finding(
        "frontmatter/field",
        keySpan,
        `"compatibility" may have ${LONGEST.compatibility} characters at most.`,
      );
    } else if (shape && key === "platforms") {
      for (const item of isSeq(node) ? node.items : [node]) {
        if (isEmpty(item) || PLATFORM.test(String(scalarOf(item)))) continue;
        const message =
          "Hermes offers a skill only on the platforms that it lists, and knows macos, linux and windows.";
        yield finding("frontmatter/field", nodeSpan(item, base) ?? span, message);
      }
    }
  }
}
