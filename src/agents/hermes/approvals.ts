import { basename, join } from "node:path";
import type { Home } from "../../store/settings/home";
import { exists } from "../../system/tree";
import { UserError } from "../../system/user-error";
import { backUp, readUserFile, writeUserFile } from "../kit/user-files";
import { withSwitch } from "../kit/yaml-edit";
import { SWITCH_NAMES, type Approvals, type Switch } from "../learning/approvals";
import { configFile, configOf, isOn, SWITCHES } from "./config";
import { activeHome } from "./homes";
import { appendToLedger, keepContents } from "./ledger";
import { memoryFile, withMemoryLock } from "./memory";
import { stagedFiles, stagedWrites } from "./pending";
import { checkMemory, proposeMemory } from "./pending-memory";
import { checkSkill, proposeSkill, usageAfter } from "./pending-skill";
import { updateUsage, withUsageLock } from "./usage";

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
  staged: stagedWrites,
  command: ({ subsystem, id }) => `/${subsystem} approve ${id}`,

  propose(staged, edited) {
    const { payload, subsystem, owner } = staged;
    if (!payload) throw new UserError("its record cannot be read");
    const skill = subsystem === "skills" ? proposeSkill(staged, payload, edited) : undefined;
    const proposal = skill ?? proposeMemory(staged, payload, edited);
    const check = (dangerous: boolean): void => {
      if (skill) checkSkill(staged, payload, skill, edited !== undefined);
      else checkMemory(staged, payload, proposal);
      // Hermes runs its own scan at this point: always on memory, and on skills if that is switched on.
      if (dangerous && (!skill || isOn(configOf(owner), SWITCHES.scan)))
        throw new UserError("the scan finds it dangerous");
    };
    return { ...proposal, is: skill && { agent: "hermes", skill: basename(skill.folder) }, check };
  },

  apply(staged, prepare, nameOf) {
    const { owner, subsystem, payload = {} } = staged;
    if (subsystem === "memory") {
      withMemoryLock(memoryFile(owner, payload.target === "user" ? "user" : "memory"), () => prepare()());
      return [];
    }
    return withUsageLock(join(owner, "skills"), () => {
      const write = prepare();
      const { root, folder } = proposeSkill(staged, payload);
      const before = keepContents(root, folder);
      write();
      const warning = updateUsage(root, nameOf(folder), (record) => usageAfter(payload, record));
      const after = keepContents(root, folder);
      appendToLedger(root, { actor: "agent", action: String(payload.action), skill: basename(folder), before, after });
      return warning ? [warning] : [];
    });
  },

  settingOf: (name) => SWITCHES[name].join("."),
  switches,
  setSwitches(home, wanted) {
    const hermes = activeHome(home);
    if (!exists(hermes)) throw new UserError(`there is no Hermes home at ${hermes}`);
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
