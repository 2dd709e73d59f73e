import { join } from "node:path";
import { setups } from "../../agents";
import { writeUserFile, changeUserFile } from "../../agents/kit/user-files";
import { saveSwitchedOff, switchedOff } from "../../store/installation/blocked-skills";
import { messageOf } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { withLock } from "../../system/disk/lock";
import { loadBlacklist } from "../lint/blacklist";
import { modeOf } from "./ruling";
import { blocking } from "../../learning/blacklist/edit";
import { isBlocked } from "../../learning/blacklist/blacklist";
import { parseBlacklist } from "../../learning/blacklist/parse";
import { applyEdits } from "../../learning/finding";
import { ensureBlacklist, readBlacklistText } from "../../store/settings/blacklist-file";
import { UserError } from "../../system/user-error";
import { t } from "../../text/l10n";

/**
 * Switches the blacklist's skills off in each of these agents, and on again in the others and once they are no longer
 * listed. Returns what could not be done.
 */
export function blockSkills(home: Home, agents: readonly string[]): string[] {
  const enforced = home.config.enabled && modeOf(home, "gateBlockedSkills") === "enforce";
  const blocked = enforced ? loadBlacklist(home).blacklist.blockedSkills : [];
  return withLock(join(home.state, "locks", "blocked-skills"), () => {
    const ours = switchedOff(home);
    const problems: string[] = [];
    for (const [agent, host] of setups("skillSwitch")) {
      for (const file of host.files(home)) {
        const wanted = agents.includes(agent) ? blocked : [];
        const had = ours[file] ?? [];
        if (wanted.length + had.length === 0) continue;
        try {
          let added: string[] = [];
          changeUserFile(home, file, (old = "") => {
            let text = had
              .filter((skill) => !wanted.includes(skill))
              .reduce((rest, skill) => host.on(file, rest, skill), old);
            added = wanted.filter((skill) => text !== (text = host.off(file, text, skill)) || had.includes(skill));
            return text;
          });
          ours[file] = added;
        } catch (error) {
          problems.push(
            t("Blocked skills could not be switched in {agent}: {cause}.", { agent, cause: messageOf(error) }),
          );
        }
      }
    }
    saveSwitchedOff(home, ours);
    return problems;
  });
}

/** Adds a skill to those that the user's blacklist blocks. */
export function addBlockedSkill(home: Home, skill: string): void {
  const file = ensureBlacklist(home);
  const text = readBlacklistText(home) ?? "";
  const { blacklist } = parseBlacklist(text);
  if (!blacklist) throw new UserError(t("{file} has an error. Correct that first.", { file }));
  if (isBlocked(blacklist, [skill])) return;
  const changed = applyEdits(text, [blocking(text, skill)]);
  if (!parseBlacklist(changed).blacklist)
    throw new UserError(t("That cannot be added to {file} as it is written. Add it by hand.", { file }));
  writeUserFile(file, changed);
}
