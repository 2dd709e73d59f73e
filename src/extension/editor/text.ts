// An agent's text must stay text, and VS Code finds markup in most places where it shows a string.

/** Notifications and input boxes render `[label](target)` as a link, which may run a command. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** Quick picks render `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\((?=[\w~-]+\))/g, "\\$(");
}

export function clockTime(at: number): string {
  return new Date(at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
}
