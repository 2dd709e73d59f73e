import { basename, dirname, sep } from "node:path";
import type { MemoryLimit } from "../../learning/subject";
import { asObject } from "../../system/json";
import type { Reader } from "../agent";
import { spelledOut } from "../kit/hook-line";
import { readJsonObject, setJson, withoutEmpty } from "../kit/json-edit";
import type { Lending } from "../lending";
import type { SkillSwitch } from "../skills/contracts";
import { connector } from "./connect";
import { settingsFile } from "./folder";

export { connector } from "./connect";
export { planFeed } from "./status-line";
export { transcripts } from "./transcript";

export const lending: Lending = {
  variable: {
    name: "CLAUDE_CODE_PLUGIN_DIRS",
    files(home) {
      const hooks = Object.entries(connector.hooksOf(home).handlers).map(
        ([event, handler]) =>
          [event, [{ hooks: [{ ...handler, command: spelledOut(home, handler.command) }] }]] as const,
      );
      return {
        ".claude-plugin/plugin.json": JSON.stringify({ name: "agent-brake" }),
        "hooks/hooks.json": JSON.stringify({ hooks: Object.fromEntries(hooks) }),
      };
    },
  },
};

function overrideOf(file: string, text: string, skill: string): unknown {
  return asObject(readJsonObject(file, text).skillOverrides)?.[skill];
}

export const skillSwitch: SkillSwitch = {
  files: (home) => [settingsFile(home)],
  // Another choice of the user's for that skill stays, and the hook refuses the call.
  off: (file, text, skill) =>
    overrideOf(file, text, skill) === undefined ? setJson(text, ["skillOverrides", skill], "off") : text,
  on: (file, text, skill) =>
    overrideOf(file, text, skill) === "off"
      ? withoutEmpty(file, setJson(text, ["skillOverrides", skill], undefined), "skillOverrides")
      : text,
};

/** Of a memory's folder, only the index is loaded into every session, and only its start. */
export function memoryLimit(file: string): MemoryLimit | undefined {
  const folders = dirname(file).split(sep);
  const isOurs =
    (folders.at(-1) === "memory" && folders.at(-3) === "projects") || folders.at(-2)?.startsWith("agent-memory");
  return isOurs && basename(file) === "MEMORY.md" ? { lines: 200, characters: 25_000 } : undefined;
}

export const reader: Reader = {
  program: "claude",
  args: () => ["--print", "--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence"],
};
