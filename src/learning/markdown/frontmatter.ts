import { isMap } from "yaml";
import { perPage, type Page } from "./page";
import { fieldsOf, parseYaml, scalarOf, type Field } from "./yaml";
import { t } from "../../text/l10n";

const LARGEST = 100_000;

/** The fields of a page's frontmatter. After a fault they are those that could be read, as the lenient agents do. */
export const readFrontmatter = perPage((page): { fields: Field[]; fault?: { at: number; reason: string } } => {
  if (!page.frontmatter) return { fields: [] };
  const { start, end } = page.frontmatter;
  const { contents, errors } = parseYaml(page.slice({ start, end: Math.min(end, start + LARGEST) }));
  const fields = isMap(contents) ? fieldsOf(contents, start) : [];
  const [error] = errors;
  if (end - start > LARGEST)
    return { fields, fault: { at: 0, reason: t("it is over {longest} characters long", { longest: LARGEST }) } };
  if (!error && (!contents || isMap(contents))) return { fields };
  const reason =
    error?.code === "MULTIPLE_DOCS" ? t("a line of dots ends it early") : (error?.message ?? t("it holds no keys"));
  return { fields, fault: { at: Math.min(start + (error?.pos[0] ?? 0), end - 1), reason } };
});

/** Whether there are fields to judge: frontmatter that is closed, and valid YAML. */
export function hasFields(page: Page): boolean {
  return page.frontmatter !== undefined && !readFrontmatter(page).fault;
}

export function fieldNamed(page: Page, name: string): Field | undefined {
  return readFrontmatter(page).fields.find(({ key }) => key === name);
}

export function declaredName(page: Page): string | undefined {
  const value = scalarOf(fieldNamed(page, "name")?.node);
  return typeof value === "string" || typeof value === "number" ? String(value) || undefined : undefined;
}

/** The names that the page's skill goes by: its folder's, and the one in its frontmatter. */
export function skillNames(page: Page): (string | undefined)[] {
  return [page.subject.skill, page.subject.kind === "skill" ? declaredName(page) : undefined];
}
