import { parentPort } from "node:worker_threads";
import { openHome, type Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";
import { useLanguage } from "../../system/language";
import { languageOf } from "../../text/l10n";
import { post, type Request } from "./protocol";
import { TASKS, type Tasks } from "./tasks";

// The entry point of a thread. Its one argument is the editor's language.

useLanguage(languageOf(process.argv[2] ?? ""));

async function answer({ id, task, args }: Request): Promise<void> {
  try {
    const run = TASKS[task as keyof Tasks] as (home: Home, ...args: unknown[]) => unknown;
    post({ id, value: await run(openHome(), ...args) });
  } catch (error) {
    post({ id, error: messageOf(error) });
  }
}

parentPort?.on("message", (request: Request) => void answer(request));
