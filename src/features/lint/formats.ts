import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { annotation, withoutCommands } from "../../text/annotation";
import { printable } from "../../text/excerpt";
import { CATALOGUE } from "../../learning/catalogue";
import { verdictText, type Verdict } from "../../learning/rules/safety/verdict";
import { VERSION } from "../../store/version";
import { counted } from "../../text/counted";
import type { Report } from "./report";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

const WORST_LAST = ["info", "warning", "error"];

function summaryOf({ findings, verdicts, files }: Report): string {
  const total = (severity: string): number => findings.filter((found) => found.severity === severity).length;
  const skills = (verdict: Verdict): number => [...verdicts.values()].filter((one) => one === verdict).length;
  const checked = t("{files} checked: {errors}, {warnings}, {notices}.", {
    files: counted(files, "file"),
    errors: counted(total("error"), "error"),
    warnings: counted(total("warning"), "warning"),
    notices: counted(total("info"), "notice"),
  });
  if (verdicts.size === 0) return checked;
  const counts = { safe: skills("safe"), caution: skills("caution"), dangerous: skills("dangerous") };
  return sentences(checked, t("Skills: {safe} safe, {caution} caution, {dangerous} dangerous.", counts));
}

/** The worst findings come last, where a terminal still shows them. */
function text(report: Report): string {
  const { findings, verdicts } = report;
  const sorted = findings.toSorted((a, b) => WORST_LAST.indexOf(a.severity) - WORST_LAST.indexOf(b.severity));
  const lines = sorted.map(
    ({ file, line, column, severity, message, rule }) => `${file}:${line}:${column}: ${severity}: ${message} [${rule}]`,
  );
  const unsafe = [...verdicts].filter(([, verdict]) => verdict !== "safe");
  const closing = [...unsafe.map(([skill, verdict]) => `${skill}: ${verdictText(verdict)}`), summaryOf(report)];
  return [...lines, ...(lines.length > 0 ? [""] : []), ...closing].map(printable).join("\n");
}

/** GitHub wants a file's path from the root of the checkout, wherever the step runs. */
function github(report: Report): string {
  const root = process.env.GITHUB_WORKSPACE ?? ".";
  const annotations = report.findings.map(({ file, line, column, endLine, endColumn, rule, severity, message }) => {
    const columns = line === endLine && { col: column, endColumn };
    const place = { file: relative(root, file).replaceAll(sep, "/"), line, endLine, ...columns, title: rule };
    return annotation(severity === "info" ? "notice" : severity, place, message);
  });
  return withoutCommands([...annotations, summaryOf(report)].map(printable).join("\n"));
}

function uriOf(file: string): string {
  return isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).map(encodeURIComponent).join("/");
}

function sarif({ findings, verdicts }: Report): string {
  const ids = [...new Set(findings.map(({ rule }) => rule))];
  const rules = ids.map((id) => {
    const rule = CATALOGUE.get(id);
    return rule ? { id, shortDescription: { text: rule.why() }, help: { text: rule.instead() } } : { id };
  });
  const results = findings.map(({ file, line, column, endLine, endColumn, rule, severity, message }) => ({
    ruleId: rule,
    ruleIndex: ids.indexOf(rule),
    level: severity === "info" ? "note" : severity,
    message: { text: message },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(file) },
          region: { startLine: line, startColumn: column, endLine, endColumn },
        },
      },
    ],
  }));
  const tool = { driver: { name: "Agent Brake", version: VERSION, rules } };
  const run = { tool, columnKind: "utf16CodeUnits", results, properties: { verdicts: Object.fromEntries(verdicts) } };
  return JSON.stringify(
    { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] },
    null,
    2,
  );
}

export const FORMATS = {
  text,
  json: ({ findings }: Report): string => JSON.stringify(findings, null, 2),
  sarif,
  github,
};
