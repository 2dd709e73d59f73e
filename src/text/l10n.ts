import { config, t as translate } from "@vscode/l10n";

// Text for a person goes through `t`, and its translations are in l10n/. Text for a model, JSON and whatever we store
// stay in English. A hook never chooses a language, so all that it says and stores is English.

export type Language = "en" | "zh-cn" | "zh-tw";
export type Translations = Record<string, string>;

let spoken: { language: Language; translations: Translations } = { language: "en", translations: {} };

/** The language for a name such as `zh-tw`, `zh_HK.UTF-8` or `zh-Hans-HK`. */
export function languageOf(locale: string): Language {
  if (!/^zh(?![a-z])/i.test(locale)) return "en";
  return /^zh[-_](hant|tw|hk|mo)/i.test(locale) ? "zh-tw" : "zh-cn";
}

export function language(): Language {
  return spoken.language;
}

export function speak(language: Language, translations: Translations): void {
  spoken = { language, translations };
  config({ contents: translations });
}

/** For wording that people read too, at a moment when it is meant for a model or a file. `compose` must not be async. */
export function inEnglish<T>(compose: () => T): T {
  const before = spoken;
  speak("en", {});
  try {
    return compose();
  } finally {
    speak(before.language, before.translations);
  }
}

type Placeholders<Message> = Message extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never;
type Values<Message> = [Placeholders<Message>] extends [never] ? [] : [Record<Placeholders<Message>, string | number>];

/** A whole sentence or label in the user's language, as in `t("Put back {file}.", { file })`. */
export function t<Message extends string>(message: Message, ...[values]: Values<Message>): string {
  return translate(message, values ?? {});
}
