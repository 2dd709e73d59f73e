import { Command } from "commander";
import { VERSION } from "../store/version";
import { t } from "../text/l10n";
import { widthOf } from "../text/width";

/** Commander has no translations, but lets us change its words before they are printed. */
const COMMANDERS_WORDS: [RegExp, (first: string, second: string) => string][] = [
  [/^Usage:$/, () => t("Usage:")],
  [/^Arguments:$/, () => t("Arguments:")],
  [/^Options:$/, () => t("Options:")],
  [/^Commands:$/, () => t("Commands:")],
  [/\bchoices:/, () => t("choices:")],
  [/\bdefault:/, () => t("default:")],
  [/^display help for command$/, () => t("show the help of a command")],
  [/^error:/, () => t("error:")],
  [/unknown command ('.*')/, (name) => t("unknown command {name}", { name })],
  [/unknown option ('.*')/, (name) => t("unknown option {name}", { name })],
  [/Did you mean (?:one of )?(.*)\?/, (names) => t("Did you mean {names}?", { names })],
  [/missing required argument ('.*')/, (name) => t("missing required argument {name}", { name })],
  [/required option ('.*') not specified/, (name) => t("required option {name} not specified", { name })],
  [/option ('.*') argument missing/, (name) => t("option {name} needs a value", { name })],
  [/too many arguments.*/, () => t("too many arguments")],
  [/option ('.*') cannot be used with option ('.*')/, (a, b) => t("{a} cannot be used with {b}", { a, b })],
  [/option ('.*') argument ('.*') is invalid\./, (name, value) => t("{value} is invalid for {name}.", { name, value })],
  [
    /command-argument value ('.*') is invalid for argument ('.*')\./,
    (value, name) => t("{value} is invalid for {name}.", { name, value }),
  ],
  [/Allowed choices are (.*)\./, (choices) => t("Allowed choices are {choices}.", { choices })],
];

function inOurWords(text: string): string {
  return COMMANDERS_WORDS.reduce(
    (result, [pattern, words]) => result.replace(pattern, (_, first: string, second: string) => words(first, second)),
    text,
  );
}

/** The `brake` command without its commands, with its help and its complaints in the user's language. */
export function newProgram(): Command {
  return new Command("brake")
    .description(t("Stops an AI coding agent that repeats a failure, and brings it your answer."))
    .version(VERSION, "-V, --version", t("show the version"))
    .helpOption("-h, --help", t("show this help"))
    .configureHelp({ styleTitle: inOurWords, styleDescriptionText: inOurWords, displayWidth: widthOf })
    .configureOutput({ outputError: (text, write) => write(inOurWords(text)) })
    .showHelpAfterError(t("Run `brake --help` for the commands."))
    .enablePositionalOptions()
    .exitOverride();
}
