import { CommanderError } from "commander";
import { errorCode, messageOf } from "../system/files";
import { localeLanguage, useLanguage } from "../system/language";
import { registerCommands } from "./commands";
import { EXIT } from "./exit";
import { warn } from "./output";
import { newProgram } from "./program";
import { ARGUMENTS_VARIABLE } from "../store/installation/windows-launcher";
import { asArray, parseJson } from "../system/json";

/** `brake.ps1` passes them in a variable, which the programs that we start must not inherit. */
function commandLine(): string[] {
  const passed = process.env[ARGUMENTS_VARIABLE];
  Reflect.deleteProperty(process.env, ARGUMENTS_VARIABLE);
  return [...asArray(parseJson(passed)).map(String), ...process.argv.slice(2)];
}

async function main(): Promise<void> {
  useLanguage(localeLanguage(process.env));
  const program = newProgram();
  program.hook("preAction", async (_, command) => (await import("./before-command")).beforeCommand(command));
  try {
    const words = commandLine();
    registerCommands(program, words[0]);
    await program.parseAsync(words, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
      return;
    }
    warn(messageOf(error));
    process.exitCode = EXIT.failed;
  }
}

// A reader such as `head` may leave before we have finished.
process.stdout.on("error", (error) => process.exit(errorCode(error) === "EPIPE" ? process.exitCode : EXIT.failed));
void main();
