import { Command, CommanderError } from "commander";
import { errorCode, messageOf } from "../system/files";
import { VERSION } from "../store/version";
import { registerCommands } from "./commands";
import { EXIT } from "./exit";
import { registerLanguage } from "./language";
import { warn } from "./output";
import { ARGUMENTS_VARIABLE } from "../store/installation/windows-launcher";
import { asArray, parseJson } from "../system/json";

/** `brake.ps1` passes them in a variable, which the programs that we start must not inherit. */
function commandLine(): string[] {
  const passed = process.env[ARGUMENTS_VARIABLE];
  Reflect.deleteProperty(process.env, ARGUMENTS_VARIABLE);
  return [...asArray(parseJson(passed)).map(String), ...process.argv.slice(2)];
}

async function main(): Promise<void> {
  const program = new Command("brake");
  registerLanguage(program);
  program
    .description("Stops an AI coding agent that repeats a failure, and brings it your answer.")
    .version(VERSION)
    .showHelpAfterError("Run `brake --help` for the commands.")
    .enablePositionalOptions()
    .exitOverride()
    .hook("preAction", async (_, command) => (await import("./before-command")).beforeCommand(command));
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
