import { Option, type Command } from "commander";
import { reset, resetAll } from "../../features/stops/control";
import { check, record } from "../../features/named/record";
import { excerpt } from "../../text/excerpt";
import { tag } from "../../text/tags";
import { quote } from "../../text/quote";
import type { NamedKind } from "../../brake/named";
import { actionName } from "../action-name";
import { EXIT } from "../exit";
import { commandHome, print } from "../output";
import { checkInSandbox, recordInSandbox, resetInSandbox } from "../../features/named/sandboxed";
import { isSandboxed } from "../../agents/sandbox";
import { t } from "../../text/l10n";

function resetOne(name: string): void {
  const home = commandHome();
  const handed = isSandboxed(home) ? resetInSandbox(home, name) : undefined;
  const hadCount = handed?.hadCount ?? reset(home, name);
  print(`${quote(excerpt(name))} ${hadCount ? "is reset" : "had no count"}. ${tag("reset")}`);
  if (handed) print(handed.line);
}

export function register(program: Command): void {
  const aboutName = t("any text; put -- before one that starts with a dash");
  program
    .command("record")
    .description(t("count a failure of a named action"))
    .argument("<name>", aboutName, actionName)
    .option("--error <text>", t("what went wrong"))
    .addOption(new Option("--kind <kind>", t("a third-party sign-in, or a click or key")).choices(["auth", "gui"]))
    .action((name: string, { error, kind }: { error?: string; kind?: NamedKind }) => {
      const home = commandHome();
      (isSandboxed(home) ? recordInSandbox : record)(home, name, error, kind).lines.forEach(print);
    });

  program
    .command("check")
    .description(t("exit 0 to go on with a named action, 2 to stop and ask the user"))
    .argument("<name>", aboutName, actionName)
    .action((name: string) => {
      const home = commandHome();
      const { blocked, lines } = (isSandboxed(home) ? checkInSandbox : check)(home, name);
      if (blocked) process.exitCode = EXIT.stop;
      lines.forEach(print);
    });

  program
    .command("reset")
    .description(t("clear an action's count and its stop"))
    .argument("[name]", t("as brake status lists it"), actionName)
    .option("--all", t("clear every action"))
    .action((name: string | undefined, { all = false }: { all?: boolean }, command: Command) => {
      if (all === (name !== undefined)) command.error(t("error: give either a name or --all"));
      if (name === undefined) {
        resetAll(commandHome());
        print(t("Reset all actions."));
      } else {
        resetOne(name);
      }
    });
}
