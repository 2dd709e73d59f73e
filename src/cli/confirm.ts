import { createInterface } from "node:readline/promises";

export async function confirmed(question: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await lines.question(`${question} [y/N] `);
  lines.close();
  return /^y/i.test(reply);
}
