import type { Command } from "commander";
import { resumption } from "../../features/stops/chat/resume";
import { runSlashCommand, type ChatOrigin, type ChatReply } from "../../features/stops/chat/slash-command";
import { logFault } from "../../store/presence/faults";
import type { Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";
import { asNumber, asObject, asString, parseJson } from "../../system/json";
import { commandHome, print } from "../output";
import { readInput } from "../stdio";

async function replyTo(home: Home, asker: ChatOrigin, words: string): Promise<ChatReply> {
  const { notesText, runNoteCommand } = await import("../../features/skills/chat");
  const aboutNotes = runNoteCommand(home, words);
  if (aboutNotes !== undefined) return { text: aboutNotes };
  const reply = runSlashCommand(home, asker, words);
  const notes = /^\s*(?:status\s*)?$/i.test(words) ? notesText(home) : "";
  return notes ? { ...reply, text: `${reply.text}\n\n${notes}` } : reply;
}

/** What our Hermes plugin runs for `/brake`, and to learn whether a stopped session should go on. JSON in, JSON out. */
export function registerHermesChat(program: Command): void {
  program.command("hermes-chat", { hidden: true }).action(async () => {
    const home = commandHome();
    try {
      const request = asObject(parseJson(readInput())) ?? {};
      const [resume, words = "", chat] = [request.resume, request.words, request.chat].map(asString);
      const asker = { chat, pid: asNumber(request.pid) };
      print(JSON.stringify(resume === undefined ? await replyTo(home, asker, words) : resumption(home, resume)));
    } catch (error) {
      logFault(home.root, `/brake: ${messageOf(error)}`);
      throw error;
    }
  });
}
