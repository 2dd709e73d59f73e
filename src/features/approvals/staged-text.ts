import { approvals } from "../../agents";
import type { Operation, Staged } from "../../agents/learning/approvals";
import type { Draft } from "./drafts";

function operationText({ action, skill, path, oldText, newText }: Operation, { subsystem }: Staged): string[] {
  const target = subsystem === "memory" ? "the memory" : `the skill ${skill ?? "without a name"}`;
  return [
    `A change to ${target}${path ? `, file ${path}` : ""}: ${action}`,
    ...(oldText ? [`Old text:\n${oldText}`] : []),
    ...(newText ? [`New text:\n${newText}`] : []),
  ];
}

/** A staged write in words, for when it fits no file and so has no diff. */
export function stagedText(staged: Staged, drafts: Draft[]): string {
  const operations = approvals().operations(staged);
  return [
    ...operations.flatMap((operation) => operationText(operation, staged)),
    ...drafts.map(({ file, text }) => `Your version of ${file}:\n${text}`),
    `The record is ${staged.file}`,
  ].join("\n\n");
}
