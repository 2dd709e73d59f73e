import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { keepDraftsIn } from "../../system/files";
import type { LoadedConfig } from "./config";
import { loadConfig } from "./load-config";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where everything lives, and the settings in force. Every use case starts from one. */
export interface Home extends LoadedConfig {
  env: Environment;
  /** The user's home folder. */
  user: string;
  /** `~/.agent-brake`, or `BRAKE_HOME`. */
  root: string;
  configFile: string;
  state: string;
  /** The Hermes home, which need not exist. */
  hermes: string;
}

function setting(value: string | undefined): string | undefined {
  return value?.trim() ? value : undefined;
}

export function expandTilde(path: string, user: string): string {
  return resolve(/^~(?:[/\\]|$)/.test(path) ? join(user, path.slice(1)) : path);
}

function userFolder(env: Environment): string {
  return setting(process.platform === "win32" ? env.USERPROFILE : env.HOME) ?? homedir();
}

/** With `remembers`, the settings are kept as the last good ones. Some commands promise to write nothing. */
export function openHome(env: Environment = process.env, { remembers = false } = {}): Home {
  const user = userFolder(env);
  const root = expandTilde(setting(env.BRAKE_HOME) ?? "~/.agent-brake", user);
  keepDraftsIn(root);
  const configFile = join(root, "config.json");
  const loaded = loadConfig(configFile, remembers);
  const localAppData = process.platform === "win32" ? setting(env.LOCALAPPDATA) : undefined;
  const usual = localAppData ? join(localAppData, "hermes") : "~/.hermes";
  const hermes = expandTilde(setting(loaded.config.hermesHome) ?? setting(env.HERMES_HOME) ?? usual, user);
  return { ...loaded, env, user, root, configFile, state: join(root, "state"), hermes };
}
