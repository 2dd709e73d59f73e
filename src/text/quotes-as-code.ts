/**
 * For a chat. We quote all of an agent's text, and outside code a chat would render its links and mentions, and Hermes
 * would upload any file that it names.
 */
export function quotesAsCode(text: string): string {
  return text.replace(/“([^“”]*)”/g, (_, quoted: string) => `\`${quoted.replaceAll("`", "'")}\``);
}
