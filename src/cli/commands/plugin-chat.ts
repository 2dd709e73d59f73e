import type { Command } from "commander";
import { readWords } from "../../features/stops/chat/chinese-words";
import { resumption } from "../../features/stops/chat/resume";
import { runSlashCommand, type ChatOrigin, type ChatReply } from "../../features/stops/chat/slash-command";
import { logFault } from "../../store/presence/faults";
import type { Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";
import { asNumber, asObject, asString, parseJson } from "../../system/json";
import { localeLanguage, useLanguage } from "../../system/language";
import { commandHome, print } from "../output";
import { readInput } from "../stdio";

async function replyTo(home: Home, asker: ChatOrigin, typed: string): Promise<ChatReply> {
  const { words, language } = readWords(typed, localeLanguage(home.env));
  useLanguage(language);
  const { notesText, runNoteCommand } = await import("../../features/skills/chat");
  const aboutNotes = runNoteCommand(home, asker.agent, words);
  if (aboutNotes !== undefined) return { text: aboutNotes };
  const reply = runSlashCommand(home, asker, words);
  const notes = /^\s*(?:status\s*)?$/i.test(words) ? notesText(home, asker.agent) : "";
  return notes ? { ...reply, text: `${reply.text}\n\n${notes}` } : reply;
}

/** What a plugin runs for `/brake`, and to learn whether a stopped session should go on. JSON in, JSON out. */
export function register(program: Command): void {
  program.command("plugin-chat", { hidden: true }).action(async () => {
    const home = commandHome();
    try {
      const request = asObject(parseJson(readInput())) ?? {};
      const [resume, words = "", chat] = [request.resume, request.words, request.chat].map(asString);
      // Hermes' plugin names no agent.
      const agent = asString(request.agent) ?? "hermes";
      const asker = { agent, chat, pid: asNumber(request.pid) };
      print(JSON.stringify(resume === undefined ? await replyTo(home, asker, words) : resumption(home, agent, resume)));
    } catch (error) {
      logFault(home.root, `/brake: ${messageOf(error)}`);
      throw error;
    }
  });
}
