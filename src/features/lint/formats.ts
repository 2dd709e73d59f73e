import { isAbsolute, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { printable } from "../../text/excerpt";
import { CATALOGUE } from "../../learning/catalogue";
import { VERSION } from "../../store/version";
import { counted } from "../../text/counted";
import type { Report } from "./report";

const WORST_LAST = ["info", "warning", "error"];

/** The worst findings come last, where a terminal still shows them. */
function text({ findings, verdicts, files }: Report): string {
  const sorted = findings.toSorted((a, b) => WORST_LAST.indexOf(a.severity) - WORST_LAST.indexOf(b.severity));
  const lines = sorted.map(
    ({ file, line, column, severity, message, rule }) => `${file}:${line}:${column}: ${severity}: ${message} [${rule}]`,
  );
  const unsafe = [...verdicts].filter(([, verdict]) => verdict !== "safe");
  const total = (severity: string): number => findings.filter((found) => found.severity === severity).length;
  const skills = (verdict: string): string =>
    `${[...verdicts.values()].filter((one) => one === verdict).length} ${verdict}`;
  const summary = [
    `${counted(files, "file")} checked: ${counted(total("error"), "error")}, ${counted(total("warning"), "warning")}, ${counted(total("info"), "notice")}.`,
    ...(verdicts.size > 0 ? [`Skills: ${skills("safe")}, ${skills("caution")}, ${skills("dangerous")}.`] : []),
  ];
  const closing = [...unsafe.map(([skill, verdict]) => `${skill}: ${verdict}`), summary.join(" ")];
  return [...lines, ...(lines.length > 0 ? [""] : []), ...closing].map(printable).join("\n");
}

function uriOf(file: string): string {
  return isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).map(encodeURIComponent).join("/");
}

function sarif({ findings, verdicts }: Report): string {
  const ids = [...new Set(findings.map(({ rule }) => rule))];
  const rules = ids.map((id) => {
    const rule = CATALOGUE.get(id);
    return rule ? { id, shortDescription: { text: rule.why }, help: { text: rule.instead } } : { id };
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

export const FORMATS = { text, json: ({ findings }: Report): string => JSON.stringify(findings, null, 2), sarif };
