import { readFileSync } from "node:fs";
import { join } from "node:path";
import { languageOf, speak, type Language, type Translations } from "../text/l10n";

/** The language that the locale's variables ask for, in the order that gettext reads them. Windows has no such variables. */
export function localeLanguage(env: Record<string, string | undefined>): Language {
  const locale = [env.LC_ALL, env.LC_MESSAGES, env.LANG].find(Boolean);
  if (locale === "C" || locale === "POSIX") return "en";
  const asked = [env.LANGUAGE, locale].find(Boolean);
  return languageOf(asked ?? (process.platform === "win32" ? new Intl.Collator().resolvedOptions().locale : "en"));
}

/** From now on, this process speaks that language. Its translations lie beside our bundles. */
export function useLanguage(language: Language): void {
  const text = language === "en" ? "{}" : readFileSync(join(__dirname, `bundle.l10n.${language}.json`), "utf8");
  speak(language, JSON.parse(text) as Translations);
}
