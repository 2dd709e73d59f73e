import { configFile, configOf, isOn, SWITCHES } from "../../agents/hermes/config";
import { activeHome } from "../../agents/hermes/homes";
import { withSwitch } from "../../agents/kit/yaml-edit";
import { backUp, readUserFile, writeUserFile } from "../../agents/kit/user-files";
import type { Home } from "../../store/settings/home";
import { exists } from "../../system/tree";
import { UserError } from "../../system/user-error";

export type Switch = keyof typeof SWITCHES;
export const SWITCH_NAMES = Object.keys(SWITCHES) as Switch[];

export function switches(home: Home): Record<Switch, boolean> {
  const config = configOf(activeHome(home));
  return {
    memory: isOn(config, SWITCHES.memory),
    skills: isOn(config, SWITCHES.skills),
    scan: isOn(config, SWITCHES.scan),
  };
}

/** This is the user's own choice, so `disconnect` does not undo it. */
export function setSwitches(home: Home, wanted: Partial<Record<Switch, boolean>>): void {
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
}
