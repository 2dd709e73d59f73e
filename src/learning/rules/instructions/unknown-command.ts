import { misspelt } from "../../finding";
import { nearest } from "../../markdown/nearest";
import type { Rule } from "../../rule";
import { t } from "../../../text/l10n";

/** Every command of `brake`. A test holds this against `brake --help`. */
export const BRAKE_COMMANDS: readonly string[] = (
  "record check reset status context watch answer continue stop halt ignore pause resume run log connect disconnect doctor " +
  "demo hook observe replay audit explain lint lsp skills pending approval help dismiss stopped trust usage " +
  "alerts remedies report"
).split(" ");

const CALL = /(?<![\w.-])brake(?:\.sh|\.cmd)? +([a-z][a-z-]{0,40})(?![\w-])/g;
/** "The brake stops you" is prose. A command stands in code, at its start or after a path or an operator. */
const INLINE = /`(?:\$ |(?:ba)?sh )?[\w~$./-]*$/;
const IN_SCRIPT = /(?:^|[;&|(]|\b(?:if|then|do|sh|bash)|[$!])\s*[\w~$./-]*$/;

export const unknownCommand: Rule = {
  id: "instructions/unknown-command",
  severity: "error",
  why: () => t("The agent will run a brake command that does not exist."),
  instead: () => t("Use one that `brake --help` lists."),
  appliesTo: ["instructions"],
  *check(page) {
    for (const { 0: call, 1: command = "", index } of page.text.matchAll(CALL)) {
      if (BRAKE_COMMANDS.includes(command)) continue;
      const before = page.text.slice(Math.max(page.lines.start(page.lines.at(index)), index - 200), index);
      const inCode =
        page.blockAt(index)?.type === "code" ? IN_SCRIPT.test(before) && !before.includes("#") : INLINE.test(before);
      if (!inCode) continue;
      const span = { start: index + call.length - command.length, end: index + call.length };
      const meant = nearest(command, BRAKE_COMMANDS);
      const message = t('There is no command "brake {command}".', { command });
      if (meant) yield { ...span, ...misspelt(span, message, meant) };
      else yield { ...span, message: `${message} ${t("`brake --help` lists them.")}` };
    }
  },
};
