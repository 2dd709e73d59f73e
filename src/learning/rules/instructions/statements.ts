import { defaultInstructions } from "../../../brake/instructions";
import type { Policy } from "../../../brake/policy";
import { replacing, type Fix } from "../../finding";
import { perPage, type Page } from "../../markdown/page";
import { plainOf } from "../../markdown/plain";

/** Each block, with its heading. */
export const statementsOf = perPage((page) =>
  page.blocks.map((block) => `${plainOf(block.heading).text} ${plainOf(page.prose, block).text}`),
);

/** Adds the first line of the default instructions that passes a test. They are English, so no Chinese text gets one. */
export function addingDefault(
  { text, lines }: Page,
  policy: Policy,
  title: string,
  test: (line: string) => boolean,
): Fix | undefined {
  if (/[\u3400-\u9fff]/.test(text)) return undefined;
  const line = defaultInstructions(policy)
    .split("\n")
    .map((one) => one.replace(/^(?:\d+\.|-) /, ""))
    .find(test);
  const added = `${text.endsWith("\n") ? "" : lines.eol}${lines.eol}- ${line ?? ""}${lines.eol}`;
  return line ? replacing({ start: text.length, end: text.length }, added, title) : undefined;
}
