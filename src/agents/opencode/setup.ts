import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import type { Connector, Diagnosis } from "../connector";
import { pluginConnector } from "../kit/plugin-connector";
import { removeIfEmpty } from "../kit/user-files";
import { configFolder } from "./folder";

export { database } from "./database";

const plugin = pluginConnector("opencode", (home) => join(configFolder(home), "plugins", "agent-brake.js"));

function pure({ env }: Home): Diagnosis[] {
  if (!/^(?:1|true)$/i.test(env.OPENCODE_PURE ?? "")) return [];
  const message = "OPENCODE_PURE is set, and OpenCode then loads no plugin.";
  return [{ severity: "problem", message, remedy: "Unset it, and start OpenCode without --pure." }];
}

export const connector: Connector = {
  ...plugin,
  connect: (home, options) => ({
    ...plugin.connect(home, options),
    notices: ["OpenCode loads its plugins when it starts: restart the sessions that are running."],
  }),
  disconnect(home) {
    plugin.disconnect(home);
    removeIfEmpty(configFolder(home));
    return { notes: ["An OpenCode that is running keeps the plugin until it is restarted."] };
  },
  diagnose: (home, cwd) => [...plugin.diagnose(home, cwd), ...pure(home)],
  versionFindings(version) {
    if (version.startsWith("1.")) return [];
    const message = `The plugin is made for OpenCode 1, and this is ${version}. OpenCode skips a plugin that it cannot load.`;
    return [{ severity: "note", message, remedy: "Run a session, and check that the doctor has heard from it." }];
  },
};
