import { join } from "node:path";
import { readText, removeFile, replaceFile } from "../../system/files";
import type { Home } from "../settings/home";

// The log holds an answer redacted, but the model must get it as it was typed. It waits here until a model has responded to it.

function answerFile(home: Home, id: string): string {
  return join(home.state, "answers", id.replace(/\W/g, ""));
}

export function postAnswer(home: Home, id: string, text: string): void {
  replaceFile(answerFile(home, id), text);
}

export function readAnswer(home: Home, id: string): string | undefined {
  return readText(answerFile(home, id));
}

export function removeAnswer(home: Home, id: string): void {
  removeFile(answerFile(home, id));
}
