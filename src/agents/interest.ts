import type { Interest } from "../store/installation/launcher";
import { AGENTS } from ".";

// What makes a call that is about to run worth a closer look. The launcher looks for these in the payload without
// starting Node, so they are plain text, and an ordinary call has none of them.

const SKILLS_AND_MEMORIES = ["skills/", "SKILL.md", "memory/", "memories/", "MEMORY.md"];
const OUR_SETTINGS = ["blacklist.yaml", "self-regulation.md", ".agent-brake", "BRAKE", "state/brake"];

export function interest(): Interest {
  const tools = AGENTS.flatMap((agent) => Object.entries(agent.tools ?? {}));
  const context = AGENTS.flatMap(({ folder, learns }) => [
    ...(learns?.contextFiles.map((name) => name.replace("*.", "")) ?? []),
    ...(folder && learns?.contextFolder ? [`${folder.name}/${learns.contextFolder}/`] : []),
  ]);
  return {
    tools: [...new Set(tools.flatMap(([name, { watched, skillArgument }]) => (watched || skillArgument ? name : [])))],
    texts: [...new Set([...SKILLS_AND_MEMORIES, ...context, ...OUR_SETTINGS])],
    argumentKeys: [...new Set(AGENTS.flatMap(({ hook }) => hook?.argumentsKey ?? []))],
    byAgent: AGENTS.flatMap(({ id, hook }) => (hook?.alwaysRunsFor ? [[id, hook.alwaysRunsFor] as const] : [])),
  };
}
