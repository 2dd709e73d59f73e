import { basename, dirname, join } from "node:path";
import type { Home } from "../../store/settings/home";
import { asArray, asObject, asString, valueAt, type JsonObject } from "../../system/json";
import { remembering, writing, type Write } from "../learning/writes";
import { configOrDefaults } from "./config";
import { activeHome, homeOfFile } from "./homes";
import { memoryFile, memoryLimit as limitIn } from "./memory";
import { folderNamed } from "./pending/skill";

function operationsOf(args: JsonObject): JsonObject[] {
  const listed = asArray(args.operations).map((operation) => ({ ...args, ...asObject(operation) }));
  return listed.length > 0 ? listed : [args];
}

function managingSkill(home: Home, operation: JsonObject): Write {
  const root = join(activeHome(home), "skills");
  const skill = basename(asString(operation.name) ?? "");
  const file = join(folderNamed(root, skill) ?? join(root, skill), asString(operation.file_path) || "SKILL.md");
  const content = asString(operation.content) ?? operation.file_content;
  return { ...writing(file, { ...operation, content }), is: { agent: "hermes", skill } };
}

export function ownWrites(tool: string, args: JsonObject, home: Home): Write[] | undefined {
  if (tool === "skill_manage") return operationsOf(args).map((operation) => managingSkill(home, operation));
  if (tool !== "memory") return undefined;
  const file = memoryFile(activeHome(home), args.target === "user" ? "user" : "memory");
  return operationsOf(args).map((operation) => remembering(file, operation.content ?? operation.new_text));
}

/** Hermes' size limit for a memory file that stands where Hermes keeps one, or is written as Hermes writes one. */
export function memoryLimit(file: string, text: string): number | undefined {
  const name = basename(file);
  const folder = dirname(file);
  if (name !== "MEMORY.md" && name !== "USER.md") return undefined;
  if (basename(folder) !== "memories" && !/^§$/m.test(text)) return undefined;
  return limitIn(configOrDefaults(dirname(folder)), name === "USER.md" ? "user" : "memory");
}

export function runsElsewhere(file: string, home: Home): boolean {
  const backend = valueAt(configOrDefaults(homeOfFile(file, home) ?? activeHome(home)), "terminal", "backend");
  return typeof backend === "string" && backend !== "local";
}
