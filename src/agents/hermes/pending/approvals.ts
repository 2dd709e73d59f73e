import { basename, join } from "node:path";
import type { Home } from "../../../store/settings/home";
import { asString } from "../../../system/json";
import { exists } from "../../../system/disk/tree";
import { UserError } from "../../../system/user-error";
import { backUp, readUserFile, writeUserFile } from "../../kit/user-files";
import { withSwitch } from "../../kit/yaml-edit";
import { SWITCH_NAMES, type Approvals, type Switch } from "../../learning/approvals";
import { configFile, configOf, isOn, SWITCHES } from "../config";
import { activeHome } from "../homes";
import { appendToLedger, keepContents } from "../skills/ledger";
import { entriesOf, joinEntries, memoryFile, withMemoryLock } from "../memory";
import { stageWrite, operationsOf, stagedFiles, stagingFolders, stagedWrites } from "./staged";
import { checkMemory, proposeMemory } from "./memory";
import { checkSkill, proposeSkills, usageAfter } from "./skill";
import { updateUsage, withUsageLock } from "../skills/usage";
import { t } from "../../../text/l10n";

const NEW_TEXTS = ["content", "new_text", "new_string", "file_content"];

function switches(home: Home): Record<Switch, boolean> {
  const config = configOf(activeHome(home));
  return {
    memory: isOn(config, SWITCHES.memory),
    skills: isOn(config, SWITCHES.skills),
    scan: isOn(config, SWITCHES.scan),
  };
}

export const approvals: Approvals = {
  files: (home) => stagedFiles(home).map(({ file }) => file),
  folders: stagingFolders,
  staged: stagedWrites,
  stage: stageWrite,
  command: ({ subsystem, id }) => `/${subsystem} approve ${id}`,

  entries: { of: entriesOf, join: joinEntries },

  operations: ({ payload }) =>
    (payload ? operationsOf(payload) : []).map((operation) => ({
      action: asString(operation.action) ?? "unknown",
      skill: asString(operation.name),
      path: asString(operation.file_path),
      oldText: asString(operation.old_string ?? operation.old_text),
      newText: NEW_TEXTS.map((field) => asString(operation[field])).find(Boolean),
    })),

  propose(staged) {
    const { payload, subsystem } = staged;
    if (!payload) throw new UserError(t("its record cannot be read"));
    if (subsystem === "memory") return [proposeMemory(staged, payload)];
    return proposeSkills(staged, payload).map((one) => ({
      ...one,
      is: { agent: "hermes", skill: basename(one.folder) },
    }));
  },

  check(staged, proposals, dangerous) {
    const isSkill = staged.subsystem === "skills";
    for (const proposal of proposals) {
      if (isSkill) checkSkill(proposal);
      else checkMemory(staged, staged.payload ?? {}, proposal);
    }
    // Hermes runs its own scan at this point: always on memory, and on skills if that is switched on.
    if (dangerous && (!isSkill || isOn(configOf(staged.owner), SWITCHES.scan)))
      throw new UserError(t("the scan finds it dangerous"));
  },

  locked({ owner, subsystem, payload }, work) {
    if (subsystem === "skills") return withUsageLock(join(owner, "skills"), work);
    return withMemoryLock(memoryFile(owner, payload?.target === "user" ? "user" : "memory"), work);
  },

  recorded({ owner }, proposals, write, nameOf) {
    const root = join(owner, "skills");
    const skills = [...new Set(proposals.flatMap(({ folder }) => folder ?? []))].map((folder) => ({
      folder,
      action: proposals.find((proposal) => proposal.folder === folder)?.action ?? "",
      before: keepContents(root, folder),
    }));
    write();
    return skills.flatMap(({ folder, action, before }) => {
      const warning = updateUsage(root, nameOf(folder), (record) => usageAfter(action, record));
      const after = keepContents(root, folder);
      appendToLedger(root, { actor: "agent", action, skill: basename(folder), before, after });
      return warning ?? [];
    });
  },

  settingOf: (name) => SWITCHES[name].join("."),
  switches,
  setSwitches(home, wanted) {
    const hermes = activeHome(home);
    if (!exists(hermes)) throw new UserError(t("there is no Hermes home at {hermes}", { hermes }));
    const file = configFile(hermes);
    const before = readUserFile(file);
    const current = switches(home);
    const changing = SWITCH_NAMES.filter((name) => (wanted[name] ?? current[name]) !== current[name]);
    if (changing.length === 0) return;
    const text = changing.reduce(
      (edited, name) => withSwitch(file, edited, SWITCHES[name], !current[name]),
      before ?? "",
    );
    if (before !== undefined) backUp(home, file, before);
    writeUserFile(file, text);
  },
};
