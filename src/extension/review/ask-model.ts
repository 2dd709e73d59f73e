import * as vscode from "vscode";
import { readReply, type Opinion } from "../../learning/review/opinions";
import { UserError } from "../../system/user-error";

const LONGEST_REPLY = 200_000;

export async function chooseModel(): Promise<vscode.LanguageModelChat | undefined> {
  const models = await vscode.lm.selectChatModels();
  if (models.length === 0)
    throw new UserError("VS Code has no language model to offer. Add one with Chat: Manage Language Models.");
  if (models.length === 1) return models[0];
  const items = models.map((model) => ({ model, label: model.name, description: model.vendor }));
  return (await vscode.window.showQuickPick(items, { title: "Review with which model?" }))?.model;
}

/** Sends each prompt, with no tools. Undefined if any reply is not in the form asked for. */
export async function askModel(
  model: vscode.LanguageModelChat,
  { text, prompts }: { text: string; prompts: string[] },
  token: vscode.CancellationToken,
): Promise<{ opinions: Opinion[]; dropped: number } | undefined> {
  const all = { opinions: [] as Opinion[], dropped: 0 };
  const options = { justification: "Agent Brake asks it to look for bad lessons in your agents' skills and memories." };
  for (const prompt of prompts) {
    const response = await model.sendRequest([vscode.LanguageModelChatMessage.User(prompt)], options, token);
    let reply = "";
    for await (const part of response.text) {
      reply += part;
      if (reply.length > LONGEST_REPLY) return undefined;
    }
    const read = token.isCancellationRequested ? undefined : readReply(reply, text);
    if (!read) return undefined;
    all.opinions.push(...read.opinions);
    all.dropped += read.dropped;
  }
  return all;
}
