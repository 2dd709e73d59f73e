import { basename, dirname, join, resolve } from "node:path";
import { parse } from "yaml";
import { readText } from "../store/files";
import { expandTilde, type Home } from "../store/home";
import { asArray, asNumber, asObject, type JsonObject } from "../store/json";

/** A section of a Hermes home's config.yaml. Hermes, too, goes by its defaults when it cannot read the file. */
function section(hermesHome: string, name: string): JsonObject {
  try {
    const config: unknown = parse(readText(join(hermesHome, "config.yaml")) ?? "", {
      logLevel: "error",
      uniqueKeys: false,
    });
    return asObject(asObject(config)?.[name]) ?? {};
  } catch {
    return {};
  }
}

/** Hermes' size limit for a memory file that stands where Hermes keeps one, or is written as Hermes writes one. */
export function hermesMemoryLimit(file: string, text: string): number | undefined {
  const name = basename(file);
  const folder = dirname(file);
  if (name !== "MEMORY.md" && name !== "USER.md") return undefined;
  if (basename(folder) !== "memories" && !/^§$/m.test(text)) return undefined;
  const memory = section(dirname(folder), "memory");
  return name === "USER.md" ? (asNumber(memory.user_char_limit) ?? 1375) : (asNumber(memory.memory_char_limit) ?? 2200);
}

/** The further folders from which Hermes is set to load skills. */
export function hermesExternalSkills({ hermes, user, env }: Home): string[] {
  const listed = section(hermes, "skills").external_dirs;
  return (typeof listed === "string" ? [listed] : asArray(listed))
    .filter((folder) => typeof folder === "string")
    .map((folder) => folder.replace(/\$\{?(\w+)\}?/g, (whole, name: string) => env[name] ?? whole))
    .map((folder) => (folder.startsWith("~") ? expandTilde(folder, user) : resolve(hermes, folder)));
}
