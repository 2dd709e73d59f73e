import { language } from "../../text/l10n";

// An agent's text must stay text, and VS Code finds markup in most places where it shows a string.

/** Notifications and input boxes render `[label](target)` as a link, which may run a command. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** Quick picks render `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\((?=[\w~-]+\))/g, "\\$(");
}

/** English leaves the form of dates to the system, since its countries differ in that. */
function locale(): string | undefined {
  return language() === "en" ? undefined : language();
}

export function dateAndTime(at: number): string {
  return new Date(at).toLocaleString(locale());
}

export function clockTime(at: number): string {
  return new Date(at).toLocaleTimeString(locale(), { hour: "2-digit", minute: "2-digit" });
}
