import { CATALOGUE } from "../catalogue";
import { Lines, type Span } from "../markdown/lines";
import { ALLOW_KEYS, LEVELS, RULE_KEYS, SEVERITIES, TOP_KEYS, type Described } from "./keys";
import { RULE_NAMES } from "./parse";
import { t } from "../../text/l10n";

export interface Completion extends Span {
  label: string;
  /** What replaces the span. */
  text: string;
  detail?: string;
}

const RULE_DETAILS: Described = Object.fromEntries(
  RULE_NAMES.map((id) => [id, CATALOGUE.get(id)?.why ?? (() => t("Every rule of this family."))]),
);
const KEYS_UNDER: Readonly<Record<string, Described>> = { severity: RULE_DETAILS, rules: RULE_KEYS, allow: ALLOW_KEYS };

/** The top-level key over a line. The text is read by lines, as it is seldom valid YAML in the middle of a word. */
function sectionOf(lines: Lines, line: number): string {
  for (let above = line; above >= 0; above--) {
    const key = /^(\w+):/.exec(lines.get(above))?.[1];
    if (key) return key;
  }
  return "";
}

function keysAt(lines: Lines, line: number): Described {
  const section = sectionOf(lines, line);
  if (!/^[\s-]/.test(lines.get(line))) return TOP_KEYS;
  return (Object.hasOwn(KEYS_UNDER, section) ? KEYS_UNDER[section] : undefined) ?? {};
}

export function completionsAt(text: string, offset: number, installed: () => readonly string[]): Completion[] {
  const lines = new Lines(text);
  const line = lines.at(offset);
  const before = text.slice(Math.max(lines.start(line), offset - 500), offset);
  if (before.includes("#")) return [];
  const span = { start: offset - (/[^\s,:["']*$/.exec(before)?.[0].replace(/^-/, "").length ?? 0), end: offset };
  const values = (labels: readonly string[]): Completion[] => labels.map((label) => ({ ...span, label, text: label }));
  const key = /^[\s-]*([\w/*-]+):/.exec(before)?.[1];
  const nested = /^[\s-]/.test(before);
  const section = nested ? sectionOf(lines, line) : key;

  if (section === "blockedSkills" || (section === "allow" && key === "skill")) return values(installed());
  if (section === "allow" && key === "rule") return values(RULE_NAMES);
  if (section === "rules" && key === "severity") return values(SEVERITIES);
  if (key) return section === "severity" && nested ? values(LEVELS) : [];
  const unused = ([label]: [string, unknown]): boolean => nested || !new RegExp(`^${label}:`, "m").test(text);
  return Object.entries(keysAt(lines, line))
    .filter(unused)
    .map(([label, detail]) => ({ ...span, label, text: `${label}: `, detail: detail?.() }));
}

/** What the key at an offset is for. */
export function keyHelpAt(text: string, offset: number): (Span & { help: string }) | undefined {
  const lines = new Lines(text);
  const line = lines.at(offset);
  const [, indent = "", key = ""] = /^([\s-]*)(\w[\w/*-]*):/.exec(lines.get(line)) ?? [];
  const start = lines.start(line) + indent.length;
  const keys = keysAt(lines, line);
  const help = Object.hasOwn(keys, key) ? keys[key]?.() : undefined;
  return help && offset >= start && offset <= start + key.length ? { start, end: start + key.length, help } : undefined;
}
