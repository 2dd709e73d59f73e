import type { Command } from "commander";
import { resumption } from "../../features/stops/chat/resume";
import { runSlashCommand } from "../../features/stops/chat/slash-command";
import { logFault } from "../../store/presence/faults";
import { messageOf } from "../../system/files";
import { asNumber, asObject, asString, parseJson } from "../../system/json";
import { commandHome, print } from "../output";
import { readInput } from "../stdio";

/** What our Hermes plugin runs for `/brake`, and to learn whether a stopped session should go on. JSON in, JSON out. */
export function registerHermesChat(program: Command): void {
  program.command("hermes-chat", { hidden: true }).action(() => {
    const home = commandHome();
    try {
      const request = asObject(parseJson(readInput())) ?? {};
      const [resume, words = "", chat] = [request.resume, request.words, request.chat].map(asString);
      const asker = { chat, pid: asNumber(request.pid) };
      print(JSON.stringify(resume === undefined ? runSlashCommand(home, asker, words) : resumption(home, resume)));
    } catch (error) {
      logFault(home.root, `/brake: ${messageOf(error)}`);
      throw error;
    }
  });
}
