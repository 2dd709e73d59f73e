import { join } from "node:path";
import { readText, removeFile, replaceFile } from "../../system/files";
import type { Home } from "../settings/home";

// The log holds an answer redacted, but the model must get it as it was typed. It waits here until it is taken.

function answerFile(home: Home, id: string): string {
  return join(home.state, "answers", id.replace(/\W/g, ""));
}

export function postAnswer(home: Home, id: string, text: string): void {
  replaceFile(answerFile(home, id), text);
}

/** Reads an answer without taking it. */
export function readAnswer(home: Home, id: string): string | undefined {
  return readText(answerFile(home, id));
}

/** Reads an answer and removes it. If several processes try at once, exactly one gets the text. */
export function takeAnswer(home: Home, id: string): string | undefined {
  const text = readAnswer(home, id);
  return removeFile(answerFile(home, id)) ? text : undefined;
}
