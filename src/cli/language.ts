import type { Command } from "commander";
import { localeLanguage, useLanguage } from "../system/language";

/** Agents and programs read what these print, or they store it. */
const ALWAYS_ENGLISH = new Set(["hook", "observe", "record", "check"]);

/** Speaks the locale's language, unless the command's output is meant for a program. */
export function registerLanguage(program: Command): void {
  useLanguage(localeLanguage(process.env));
  program.hook("preAction", (_, command) => {
    const { json, format } = command.opts();
    if (json || format === "json" || format === "sarif" || ALWAYS_ENGLISH.has(command.name())) useLanguage("en");
  });
}
