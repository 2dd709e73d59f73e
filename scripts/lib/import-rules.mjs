// ESLint rules that keep the source's imports running one way. docs/architecture.md describes the folders.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { ROOT } from "./run.mjs";

const SOURCE = join(ROOT, "src");

/** A module imports only those before it. */
const ORDER = [
  ...["text", "shell", "brake", "learning", "system"],
  ...[
    "store",
    "store/settings",
    "store/journal",
    "store/presence",
    "store/named",
    "store/sessions",
    "store/installation",
  ],
  "agents",
  ...[
    "features/usage",
    "features/budget",
    "features/status",
    "features/instructions",
    "features/named",
    "features/stops",
    "features/alerts",
    "features/history",
  ],
  ...["features/lint", "features/skills", "features/gate", "features/approvals", "features/setup"],
  ...["features/live", "features/run", "features/audit", "features/report"],
];
/** They may import every module, but never each other. */
const FRONT_ENDS = ["cli", "server", "extension"];

function partsOf(file) {
  return relative(SOURCE, file).split(sep);
}

function moduleOf(file) {
  const [top, folder, ...rest] = partsOf(file);
  return ["store", "features"].includes(top) && rest.length > 0 ? `${top}/${folder}` : top;
}

/** The agent whose folder holds the file. An agent's folder is one whose index.ts is a descriptor. */
function agentOf(file) {
  const [top, folder] = partsOf(file);
  return top === "agents" && existsSync(join(SOURCE, top, folder, "index.ts")) ? folder : undefined;
}

function resolveImport(file, specifier) {
  if (!specifier.startsWith(".")) return undefined;
  return [".ts", "/index.ts"].map((ending) => join(dirname(file), specifier + ending)).find(existsSync);
}

/** Types count too, and so does what is loaded later by `import()` or `require()`. */
function importsOf(file) {
  const imports = readFileSync(file, "utf8").matchAll(/(?:\bfrom |^import |\b(?:import|require)\()"(\.[^"]*)"/gm);
  return [...imports].flatMap(([, specifier]) => resolveImport(file, specifier) ?? []);
}

function wrongDirection(file, target) {
  const [from, to] = [moduleOf(file), moduleOf(target)];
  const agent = agentOf(target);
  const isTheList = file === join(SOURCE, "agents", "index.ts");
  // A fork's descriptor is made from its parent's.
  const isFork = [file, target].every((one) => partsOf(one).length === 3 && partsOf(one)[2] === "index.ts");
  if (agent && agent !== agentOf(file) && !isTheList && !isFork) return `Reach agents/${agent} through its descriptor.`;
  if (from === to) return undefined;
  if (FRONT_ENDS.includes(to)) return `Nothing imports the front end ${to}.`;
  if (FRONT_ENDS.includes(from)) return undefined;
  const unlisted = [from, to].find((module) => !ORDER.includes(module));
  if (unlisted) return `Give ${unlisted} its place in scripts/lib/import-rules.mjs.`;
  return ORDER.indexOf(to) < ORDER.indexOf(from) ? undefined : `Imports run one way: ${from} comes before ${to}.`;
}

/** The chain of imports that leads from `start` back to `file`. Only a module's own files can: the direction rules out the rest. */
function wayBack(file, start, seen = new Set()) {
  if (start === file) return [file];
  if (seen.has(start) || moduleOf(start) !== moduleOf(file)) return undefined;
  seen.add(start);
  for (const next of importsOf(start)) {
    const way = wayBack(file, next, seen);
    if (way) return [start, ...way];
  }
  return undefined;
}

function circle(file, target) {
  const way = wayBack(file, target);
  return way && `This import closes a circle: ${way.map((step) => relative(SOURCE, step)).join(" → ")}.`;
}

/** A rule that reports what `objection` says about any import of the project's own files. */
function importRule(objection) {
  return {
    create(context) {
      const check = ({ source }) => {
        const target = typeof source?.value === "string" ? resolveImport(context.filename, source.value) : undefined;
        const message = target && objection(context.filename, target);
        if (message) context.report({ node: source, message });
      };
      return {
        "ImportDeclaration, ImportExpression, TSImportType, ExportAllDeclaration, ExportNamedDeclaration": check,
      };
    },
  };
}

export const importRules = { rules: { direction: importRule(wrongDirection), "no-circle": importRule(circle) } };
