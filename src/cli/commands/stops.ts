import type { Command } from "commander";
import { closeStop } from "../../features/stops/control";
import { commandHome, print } from "../output";
import { requireUser } from "../../features/stops/caller";
import { remember } from "../../features/stops/remember";
import { outcomeText, rememberedText } from "../../features/stops/outcome-text";
import { t } from "../../text/l10n";

export function register(program: Command): void {
  const aboutId = t("the stop's id, from brake status, brake log or an alert");
  program
    .command("answer")
    .description(t("tell a stopped agent what to do, and let it go on"))
    .argument("<id>", aboutId)
    .argument("<text...>", t("your answer"))
    .option("--remember", t("give this answer to any agent that meets the same error in this project"))
    .passThroughOptions()
    .action((id: string, words: string[], options: { remember?: boolean }, command: Command) => {
      // An answer may hold words that look like options, so only its first and last can be ours, and none after "--".
      const isLiteral = words[0] === "--";
      const isOurs = (word: string, index: number): boolean =>
        word === "--remember" && (index === 0 || index === words.length - 1);
      const remembers = options.remember ?? (!isLiteral && words.some(isOurs));
      const text = (isLiteral ? words.slice(1) : words.filter((word, index) => !isOurs(word, index))).join(" ");
      if (!text.trim()) command.error(t("error: the answer is empty"));
      const home = commandHome();
      if (remembers) requireUser(home, "answer --remember");
      const stop = closeStop(home, id, { how: "answer", text });
      print(outcomeText(stop, "answer"));
      if (remembers) print(rememberedText(remember(home, stop, text), text));
    });

  program
    .command("continue")
    .description(t("let a stopped agent go on, with doubled limits"))
    .argument("<id>", aboutId)
    .option("--small", t("at a budget's stop, allow only a fifth of the limit more"))
    .action((id: string, { small }: { small?: boolean }) => {
      print(outcomeText(closeStop(commandHome(), id, { how: "continue", small }), "continue"));
    });

  program
    .command("stop")
    .alias("halt")
    .description(t("keep an agent stopped until your next message to it"))
    .argument("<id>", aboutId)
    .action((id: string) => {
      print(outcomeText(closeStop(commandHome(), id, { how: "halt" }), "halt"));
    });
}
