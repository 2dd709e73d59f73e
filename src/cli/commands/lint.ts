import { Option, type Command } from "commander";
import { lstatSync } from "node:fs";
import { resolve } from "node:path";
import { FORMATS } from "../../features/lint/formats";
import { homePlaces } from "../../features/lint/places";
import { lintPaths } from "../../features/lint/report";
import { withoutCommands } from "../../text/annotation";
import { printable } from "../../text/excerpt";
import { EXIT } from "../exit";
import { commandHome, print, warn } from "../output";
import { tuneV8 } from "../v8-flags";
import { t } from "../../text/l10n";

interface Options {
  format: "text" | "json" | "sarif" | "github";
  homes?: boolean;
  fix?: boolean;
  undo?: boolean;
  review?: boolean;
  agent?: string;
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    // The check itself says why it cannot be read.
    return true;
  }
}

async function lint(given: string[], options: Options, command: Command): Promise<void> {
  const { format, homes, fix, undo, review, agent } = options;
  if (undo) {
    (await import("../lint-fix")).undoLastFix(commandHome());
    return;
  }
  const missing = given.find((path) => !exists(path));
  if (missing !== undefined) command.error(t("error: {missing} does not exist", { missing }));
  if (given.length === 0 && !homes && !fix && !review)
    command.error(t("error: name a file or a folder, or give --homes"));
  // A run is over before optimised code repays its compiling, and nearly every pattern is used more than once.
  tuneV8(
    "--no-opt --always-sparkplug --regexp-tier-up-ticks=0",
    "--opt --no-always-sparkplug --regexp-tier-up-ticks=1",
  );
  const home = commandHome();
  const named = given.map((path) => resolve(path));
  const paths = [...named, ...(homes === true || given.length === 0 ? homePlaces(home) : [])];
  if (fix) (await import("../lint-fix")).fixFindings(home, lintPaths(home, paths, process.cwd()), named);
  const report = lintPaths(home, paths, process.cwd());
  for (const notice of report.notices) warn(withoutCommands(printable(notice)));
  if (report.findings.some(({ severity }) => severity !== "info")) process.exitCode = EXIT.failed;
  if (review && !(await (await import("../lint-review")).reviewPaths(home, paths, agent)))
    process.exitCode = EXIT.failed;
  // A model's opinion is shown, and has no say in the exit code.
  print(FORMATS[format](review ? lintPaths(home, paths, process.cwd(), true) : report));
}

export function register(program: Command): void {
  program
    .command("lint")
    .description(t("check skills, memories and instructions for bad lessons and dangers"))
    .argument("[path...]", t("files, or folders to search"))
    .addOption(
      new Option("--format <format>", t("how to print the findings"))
        .choices(["text", "json", "sarif", "github"])
        .default("text"),
    )
    .option("--homes", t("also check what every agent keeps in its home"))
    .option("--fix", t("remove each bad lesson that stands alone, and rewrite the others as conditions"))
    .option("--undo", t("put back what the last fix changed"))
    .option("--review", t("also have your own agent read the files, with no tools"))
    .option("--agent <agent>", t("which agent reviews them (default: the first connected one that can)"))
    .action(lint);
}
