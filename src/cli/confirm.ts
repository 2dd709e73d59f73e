import { createInterface } from "node:readline/promises";

export async function confirmed(question: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+D rejects the question, and means no.
  const reply = await lines.question(`${question} [y/N] `).catch(() => "");
  lines.close();
  return /^(?:y|yes|是|好)$/i.test(reply.trim());
}
