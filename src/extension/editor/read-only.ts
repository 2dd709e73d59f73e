import * as vscode from "vscode";
import type { Brake } from "./brake";

const SCHEME = "agent-brake-text";
const texts = new Map<string, string>();

/** The address of a document that holds this text, and that can be neither edited nor saved. Its tab shows `name`. */
export function readOnlyText({ context }: Brake, name: string, text: string): vscode.Uri {
  if (texts.size === 0) {
    const provider = { provideTextDocumentContent: ({ query }: vscode.Uri): string | undefined => texts.get(query) };
    context.subscriptions.push(vscode.workspace.registerTextDocumentContentProvider(SCHEME, provider));
  }
  const query = String(texts.size);
  texts.set(query, text);
  return vscode.Uri.from({ scheme: SCHEME, path: name, query });
}
