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

function pure({ env }: Home, fork: Fork): Diagnosis[] {
  const variable = variableOf(fork, "PURE");
  if (!/^(?:1|true)$/i.test(env[variable] ?? "")) return [];
  const message = `${variable} is set, and ${fork.title} then loads no plugin.`;
  return [{ severity: "problem", message, remedy: `Unset it, and start ${fork.title} without --pure.` }];
}

function connectorOf(fork: Fork): Connector {
  const file = (home: Home): string => join(configFolder(home, fork), "plugins", "agent-brake.js");
  const plugin = pluginConnector(fork.id, file, "opencode");
  return {
    ...plugin,
    connect: (home, options) => ({
      ...plugin.connect(home, options),
      notices: [`${fork.title} loads its plugins when it starts: restart the sessions that are running.`],
    }),
    disconnect(home) {
      plugin.disconnect(home);
      removeIfEmpty(configFolder(home, fork));
      return { notes: [`If ${fork.title} is running, it keeps the plugin until it is restarted.`] };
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
