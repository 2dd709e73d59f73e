import { basename, relative, resolve } from "node:path";
import { expandTilde, type Home } from "../../../store/settings/home";
import { asArray, asString, valueAt } from "../../../system/json";
import { readYaml, withItem, withoutEmptyKey, withoutItem } from "../../kit/yaml-edit";
import type { SkillRecords, SkillSwitch } from "../../skills/contracts";
import { configFile, configOrDefaults, DISABLED_SKILLS, isListed } from "../config";
import { knownHomes } from "../homes";
import { appendToLedger, keepContents, lastChanges, type Contents } from "./ledger";
import { installedLauncher } from "../install/plugin-files";
import { Records } from "./provenance";
import { readUsage, timestamp, updateUsage, usageFile, withUsageLock } from "./usage";

export const skillSwitch: SkillSwitch = {
  files: (home) => knownHomes(home).filter(installedLauncher).map(configFile),
  off: (file, text, skill) => withItem(file, text, DISABLED_SKILLS, skill),
  on: (file, text, skill) =>
    isListed(readYaml(file, text), DISABLED_SKILLS, skill)
      ? withoutEmptyKey(file, withoutItem(file, text, DISABLED_SKILLS, skill), DISABLED_SKILLS, undefined)
      : text,
};

function external({ hermes, user, env }: Home): string[] {
  const listed = valueAt(configOrDefaults(hermes), "skills", "external_dirs");
  return (typeof listed === "string" ? [listed] : asArray(listed))
    .filter((folder) => typeof folder === "string")
    .map((folder) => folder.replace(/\$\{?(\w+)\}?/g, (whole, name: string) => env[name] ?? whole))
    .map((folder) => (folder.startsWith("~") ? expandTilde(folder, user) : resolve(hermes, folder)));
}

/** The caller holds Hermes' lock. */
function noteState(root: string, skill: string, state: string): string[] {
  new Records(root).setSuppressed(skill, state === "archived");
  const warning = updateUsage(root, skill, (record) =>
    record.state === state ? {} : { state, archived_at: state === "archived" ? timestamp() : null },
  );
  return warning ? [warning] : [];
}

export const skillRecords: SkillRecords = {
  external,
  unreadable: (root) => (readUsage(root) ? undefined : usageFile(root)),

  open(root) {
    const [records, changes] = [new Records(root), lastChanges(root)];
    return (name, folder, isExternal) => {
      const usage = records.usageOf(name);
      const provenance = isExternal ? "user" : records.provenanceOf(name, relative(root, folder));
      return {
        provenance,
        modified: provenance === "bundled" || provenance === "hub" ? records.isModified(name, folder) : undefined,
        state: usage.state === "stale" ? "stale" : "active",
        pinned: Boolean(usage.pinned),
        lastUsedAt: Date.parse(asString(usage.last_used_at) ?? "") || undefined,
        lastChange: changes.get(name) ?? changes.get(basename(folder)),
      };
    };
  },

  noteState: (root, skill, state) => withUsageLock(root, () => noteState(root, skill, state)),

  noteMove: (root, skill, state, folders, move) =>
    withUsageLock(root, () => {
      const contents = (): Contents => folders.flatMap((folder) => keepContents(root, folder));
      const before = contents();
      move();
      const warnings = noteState(root, skill, state);
      const action = state === "archived" ? "archive" : "restore";
      appendToLedger(root, { actor: "user", action, skill, before, after: contents() });
      return warnings;
    }),
};
