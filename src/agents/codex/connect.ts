import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { asArray, valueAt } from "../../system/json";
import { codexFolder } from "./folder";
import { jsonHookConnector } from "../kit/hook-connector";
import type { HookFile } from "../kit/hook-file";
import { readJsonObject } from "../kit/json-edit";
import { changeUserFile, readUserFile, restoreUserFile } from "../kit/user-files";
import { approvalsFor, withoutApprovals } from "./approval";
import { configFile, readToml } from "./config";
import { diagnoseCodex } from "./diagnose";
import { codexAdapter } from "./hook";
import { neededYield, rejectsYieldTime, withoutYieldTime, withYieldTime, YIELD_KEY } from "./yield-time";
import { t } from "../../text/l10n";

function lengthenYield(home: Home, text: string): string[] {
  const edit = (latest = ""): string => withYieldTime(latest, neededYield(home));
  if (edit(text) === text || rejectsYieldTime(home)) return [];
  changeUserFile(home, configFile(home), edit);
  return [
    t("{key} is set in {configFile}, so that a stop can hold Codex for more than 30 seconds.", {
      key: YIELD_KEY,
      configFile: configFile(home),
    }),
  ];
}

/** Codex approves hooks by position, and those after ours move up. */
function displacedBy(hooks: HookFile): string[] {
  const all = readJsonObject(hooks.file, readUserFile(hooks.file));
  const moves = hooks
    .installed()
    .some(({ event, path }) => path[2] !== asArray(valueAt(all, "hooks", event)).length - 1);
  return moves
    ? [t("Hooks that you added after ours have moved up, so Codex will ask you to approve them again.")]
    : [];
}

export const connector = jsonHookConnector({
  agent: "codex",
  file: (home) => join(codexFolder(home), "hooks.json"),
  adapter: codexAdapter,
  // The user's own, if it is one that Codex knows.
  posixShell: ({ env }) => (/\/(?:ba|z)sh$/.test(env.SHELL ?? "") ? env.SHELL : undefined),
  notices: () => [t("Codex reads its hooks when it starts: restart the sessions that are running.")],
  install(home, hooks) {
    const config = readUserFile(configFile(home)) ?? "";
    readToml(configFile(home), config);
    // Lines that still work stay as they are, since Codex would ask the user to approve new ones.
    const notes =
      hooks.diagnose().length === 0 ? [t("The hooks are in {file}.", { file: hooks.file })] : hooks.install();
    return [...notes, ...lengthenYield(home, config)];
  },
  uninstall(home, hooks) {
    const [approvals, notes] = [approvalsFor(hooks), displacedBy(hooks)];
    restoreUserFile(home, configFile(home), (text, original) => {
      const rest = withoutYieldTime(withoutApprovals(text, approvals));
      return rest.trim() || rest === text || original !== undefined ? rest : undefined;
    });
    hooks.uninstall();
    return notes;
  },
  diagnose: diagnoseCodex,
});
