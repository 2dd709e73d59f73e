import { join } from "node:path";
import { binFolder } from "../../store/installation/launcher";
import type { Home } from "../../store/settings/home";
import { listFolder, readText } from "../../system/files";

// The build puts each agent's `plugin/` folder beside the bundles, as ID-plugin.NAME, and `connect` copies them to bin.

export function isShippedPlugin(name: string): boolean {
  return /^\w+-plugin\./.test(name);
}

export function shippedPlugin(home: Home, agent: string): [name: string, text: string][] {
  const prefix = `${agent}-plugin.`;
  const names = listFolder(binFolder(home)).filter((name) => name.startsWith(prefix));
  return names.map((name) => [name.slice(prefix.length), readText(join(binFolder(home), name)) ?? ""]);
}
