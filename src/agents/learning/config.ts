import { basename, dirname, resolve } from "node:path";
import { expandTilde, type Home } from "../../store/settings/home";
import { asArray, valueAt, type JsonObject } from "../../system/json";
import { configOf, memoryLimit } from "../hermes/config";

/** Hermes, too, goes by its defaults when it cannot read its configuration. */
function configOrDefaults(hermes: string): JsonObject {
  try {
    return configOf(hermes);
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
  return memoryLimit(configOrDefaults(dirname(folder)), name === "USER.md" ? "user" : "memory");
}

/** The further folders from which Hermes is set to load skills. */
export function hermesExternalSkills({ hermes, user, env }: Home): string[] {
  const listed = valueAt(configOrDefaults(hermes), "skills", "external_dirs");
  return (typeof listed === "string" ? [listed] : asArray(listed))
    .filter((folder) => typeof folder === "string")
    .map((folder) => folder.replace(/\$\{?(\w+)\}?/g, (whole, name: string) => env[name] ?? whole))
    .map((folder) => (folder.startsWith("~") ? expandTilde(folder, user) : resolve(hermes, folder)));
}
