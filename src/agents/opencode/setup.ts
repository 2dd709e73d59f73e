import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Home } from "../../store/settings/home";
import type { AgentSetup } from "../agent";
import type { Connector, Diagnosis } from "../connector";
import { pluginConnector, pluginText } from "../kit/plugin-connector";
import { removeIfEmpty } from "../kit/user-files";
import type { Lending } from "../lending";
import { databaseOf } from "./database";
import { configFolder, variableOf, type Fork } from "./folder";
import { t } from "../../text/l10n";

function pure({ env }: Home, fork: Fork): Diagnosis[] {
  const variable = variableOf(fork, "PURE");
  if (!/^(?:1|true)$/i.test(env[variable] ?? "")) return [];
  const message = t("{variable} is set, and {title} then loads no plugin.", { variable, title: fork.title });
  return [
    { severity: "problem", message, remedy: t("Unset it, and start {title} without --pure.", { title: fork.title }) },
  ];
}

function connectorOf(fork: Fork): Connector {
  const file = (home: Home): string => join(configFolder(home, fork), "plugins", "agent-brake.js");
  const plugin = pluginConnector(fork.id, file, "opencode");
  return {
    ...plugin,
    connect: (home, options) => ({
      ...plugin.connect(home, options),
      notices: [
        t("{title} loads its plugins when it starts: restart the sessions that are running.", { title: fork.title }),
      ],
    }),
    disconnect(home) {
      plugin.disconnect(home);
      removeIfEmpty(configFolder(home, fork));
      return { notes: [t("If {title} is running, it keeps the plugin until it is restarted.", { title: fork.title })] };
    },
    diagnose: (home, cwd) => [...plugin.diagnose(home, cwd), ...pure(home, fork)],
  };
}

function lendingOf(fork: Fork): Lending {
  const files = (home: Home, folder: string): Record<string, string> => ({
    // Version 2 takes only a folder for a plugin.
    "plugin/index.js": pluginText(home, fork.id, "opencode"),
    "plugin/package.json": JSON.stringify({ name: "agent-brake", type: "module", main: "index.js" }),
    "settings.json": JSON.stringify({ plugin: [pathToFileURL(join(folder, "plugin")).href] }),
  });
  return { variable: { name: variableOf(fork, "CONFIG"), entry: "settings.json", files } };
}

export function setupOf(fork: Fork): AgentSetup {
  return { connector: connectorOf(fork), lending: lendingOf(fork), database: databaseOf(fork) };
}
