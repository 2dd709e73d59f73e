import * as vscode from "vscode";
import { agentReviewers, LONGEST_REPLY, type Reviewer } from "../../features/lint/review";
import type { Home } from "../../store/settings/home";
import { excerpt } from "../../text/excerpt";
import { t } from "../../text/l10n";

async function replyOf(
  model: vscode.LanguageModelChat,
  prompt: string,
  token: vscode.CancellationToken,
): Promise<string> {
  const options = {
    justification: t("Agent Brake asks it to look for bad lessons in your agents' skills and memories."),
  };
  const response = await model.sendRequest([vscode.LanguageModelChatMessage.User(prompt)], options, token);
  let reply = "";
  for await (const part of response.text) {
    reply += part;
    if (reply.length > LONGEST_REPLY) return "";
  }
  return reply;
}

/** A model may go on after it is cancelled, so we do not wait for it. */
function ask(model: vscode.LanguageModelChat, prompt: string, signal: AbortSignal): Promise<string> {
  const source = new vscode.CancellationTokenSource();
  return new Promise<string>((settle, fail) => {
    signal.onabort = (): void => {
      source.cancel();
      settle("");
    };
    replyOf(model, prompt, source.token).then(settle, fail);
  }).finally(() => source.dispose());
}

/** The editor's models, and then the user's own agents. */
export async function reviewers(home: Home): Promise<(Reviewer & { description: string })[]> {
  const models = (await vscode.lm.selectChatModels()).map((model) => ({
    name: excerpt(model.name, 60),
    description: model.vendor,
    ask: (prompt: string, signal: AbortSignal) => ask(model, prompt, signal),
  }));
  return [
    ...models,
    ...agentReviewers(home).map((agent) => ({ ...agent, description: t("your agent, with no tools") })),
  ];
}
