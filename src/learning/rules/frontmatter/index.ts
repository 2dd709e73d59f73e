import { isMap } from "yaml";
import { finding, replacing, type Finding } from "../../finding";
import { codePoints } from "../../markdown/lines";
import type { Frontmatter, Page } from "../../markdown/page";
import { fieldsOf, parseYaml, repeats, type Field } from "../../markdown/yaml";
import { descriptionFindings, fieldFindings, nameFindings } from "./fields";
import { profileOf } from "./hosts";
import { simpleFields } from "./simple";

const LARGEST = 100_000;
const UNQUOTED = /^([\w-]+: +)([^\s"'[{|>].*)$/;

function syntaxFinding(page: Page, offset: number, reason: string): Finding {
  const { lines, subject } = page;
  const line = lines.at(offset);
  const span = lines.span(line);
  const [, key = "", value = ""] = UNQUOTED.exec(lines.get(line)) ?? [];
  const hasColon = /: |:$/.test(value);
  const fix = hasColon
    ? replacing(
        { start: span.start + key.length, end: span.end },
        JSON.stringify(value.trim()),
        "Put the value in quotes",
      )
    : {};
  // Hermes and Claude Code fall back on reading line by line.
  const { title, lenient, forgiving } = profileOf(subject);
  const cause = hasColon ? "a value that holds a colon needs quotes" : reason;
  const message = `The frontmatter is not valid YAML: ${cause}. ${title} may ${lenient || forgiving ? "misread" : "skip"} the skill.`;
  return finding("frontmatter/syntax", span, message, { severity: lenient || forgiving ? "warning" : "error", ...fix });
}

/** The fields, or the finding that says why they cannot be read. */
function parsedFields(page: Page, { start, end }: Frontmatter): Field[] | Finding {
  if (end - start > LARGEST) return syntaxFinding(page, 0, `it is over ${LARGEST} characters long`);
  const { contents, errors } = parseYaml(page.slice({ start, end }));
  const [error] = errors;
  if (!error && (!contents || isMap(contents))) return contents ? fieldsOf(contents, start) : [];
  const reason =
    error?.code === "MULTIPLE_DOCS" ? "a line of dots ends it early" : (error?.message ?? "it holds no keys");
  return syntaxFinding(page, Math.min(start + (error?.pos[0] ?? 0), end - 1), reason);
}

function* yamlFindings(page: Page, frontmatter: Frontmatter): Generator<Finding> {
  const fields = simpleFields(page) ?? parsedFields(page, frontmatter);
  if (!Array.isArray(fields)) {
    yield fields;
    return;
  }
  const named = (name: string): Field | undefined => fields.find(({ key }) => key === name);
  for (const { key, keySpan } of repeats(fields, ({ key }) => key))
    yield syntaxFinding(page, keySpan.start, `"${key}" is given twice`);
  yield* nameFindings(named("name"), page.lines.span(0), page.subject);
  yield* descriptionFindings(named("description"), page.lines.span(0), page.subject);
  yield* fieldFindings(fields, frontmatter.start, page.subject);
}

function* bodyFindings({ text, lines, subject }: Page, { bodyLine }: Frontmatter): Generator<Finding> {
  const { title, longest = Infinity } = profileOf(subject);
  const body = text.slice(lines.start(bodyLine)).trimStart();
  if (!body)
    yield finding("frontmatter/body", lines.span(bodyLine - 1), "The skill has no instructions after its frontmatter.");
  if (/^---\r?\n(?:[\w-]+:.*\r?\n){0,20}?(?:name|description):/.test(body.slice(0, 4000))) {
    yield finding("frontmatter/duplicate", lines.span(lines.at(text.length - body.length)));
  }
  const size = text.length > longest ? codePoints(text.replaceAll("\r\n", "\n")) : 0;
  if (size > longest) {
    const message = `The file has ${size} characters, and ${title} refuses to save one over ${longest}. Move long material to references/.`;
    yield finding("frontmatter/body", lines.span(0), message);
  }
}

export function* frontmatterFindings(page: Page): Generator<Finding> {
  const { frontmatter, lines, subject } = page;
  if (frontmatter) {
    yield* yamlFindings(page, frontmatter);
    yield* bodyFindings(page, frontmatter);
  } else if (page.opensFrontmatter) {
    yield finding("frontmatter/syntax", lines.span(0), "The frontmatter is never closed. End it with a line of ---.");
  } else {
    const block = ["---", `name: ${subject.skill ?? ""}`, "description: ", "---", "", ""].join(lines.eol);
    const severity = profileOf(subject).lenient ? "warning" : "error";
    yield finding("frontmatter/missing", lines.span(0), undefined, {
      severity,
      ...replacing({ start: 0, end: 0 }, block, "Add frontmatter"),
    });
  }
}

/** The name in a skill's frontmatter, read as leniently as any agent does. */
export function declaredName({ text, frontmatter }: Page): string | undefined {
  const value = frontmatter && /^name:(.*)$/m.exec(text.slice(frontmatter.start, frontmatter.end))?.[1];
  return (
    value
      ?.split(" #")[0]
      ?.trim()
      .replace(/^["']|["']$/g, "") || undefined
  );
}
