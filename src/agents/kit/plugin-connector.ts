import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { launcherFile, programWord } from "../../store/installation/launcher";
import type { Home } from "../../store/settings/home";
import { messageOf, readText, refreshFile, removeFile } from "../../system/files";
import { asString, parseJson } from "../../system/json";
import { UserError } from "../../system/user-error";
import { needsConnecting, type Connector, type Diagnosis } from "../connector";
import { shippedPlugin } from "./shipped-plugin";
import { removeIfEmpty } from "./user-files";
import { t } from "../../text/l10n";

export function pluginText(home: Home, agent: string, madeFor: string): string {
  const [, code] = shippedPlugin(home, madeFor)[0] ?? [];
  if (!code)
    throw new UserError(t("the plugin is missing from {root}; run brake connect {agent}", { root: home.root, agent }));
  const opening = `// Agent Brake's plugin. Each upgrade writes it anew, and \`brake disconnect ${agent}\` removes it.`;
  const launcher = JSON.stringify(launcherFile(home));
  return `${opening}\nconst BRAKE_AGENT = "${agent}";\nconst BRAKE_LAUNCHER = ${launcher};\n${code}`;
}

/**
 * The connector of an agent that loads one JavaScript file of ours. That is a whole copy in the agent's own folder, so
 * the agent starts though all of ours is gone. A fork takes the plugin that was `madeFor` its parent.
 */
export function pluginConnector(agent: string, file: (home: Home) => string, madeFor = agent): Connector {
  const installedLauncher = (home: Home): string | undefined =>
    asString(parseJson(/^const BRAKE_LAUNCHER = (.*);/m.exec(readText(file(home)) ?? "")?.[1]));
  const install = (home: Home): void => refreshFile(file(home), pluginText(home, agent, madeFor));

  return {
    program: agent,
    isConnected: (home) => existsSync(file(home)),
    connect(home) {
      install(home);
      return { notes: [t("The plugin is {file}.", { file: file(home) })] };
    },
    disconnect(home) {
      removeFile(file(home));
      removeIfEmpty(dirname(file(home)));
      return { notes: [] };
    },
    upgrade(home) {
      try {
        if (installedLauncher(home) === launcherFile(home)) install(home);
        return [];
      } catch (error) {
        return [`the plugin ${file(home)} was not upgraded: ${messageOf(error)}`];
      }
    },
    diagnose(home): Diagnosis[] {
      if (readText(file(home)) === pluginText(home, agent, madeFor)) return [];
      const message = t("The plugin {file} is missing, changed or out of date.", { file: file(home) });
      return [needsConnecting(agent, message)];
    },
    probe: (home, session) => ({
      command: `${programWord(installedLauncher(home) ?? launcherFile(home))} hook ${agent}`,
      payload: { hook_event_name: "start", session_id: session },
    }),
  };
}
