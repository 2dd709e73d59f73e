import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { moved, subfolders } from "../kit/folders";

export function openclawFolder(home: Home): string {
  const profile = home.env.OPENCLAW_PROFILE?.trim();
  const name = profile && profile !== "default" ? `.openclaw-${profile}` : ".openclaw";
  return moved(home, "OPENCLAW_STATE_DIR", join(moved(home, "OPENCLAW_HOME", "~"), name));
}

export function configFile(home: Home): string {
  return moved(home, "OPENCLAW_CONFIG_PATH", join(openclawFolder(home), "openclaw.json"));
}

/** One OpenClaw can have several agents, each with its own sessions and skills. */
export function agentFolders(home: Home): string[] {
  return subfolders(join(openclawFolder(home), "agents")).map((agent) => join(agent, "agent"));
}

/** The workspaces in their usual places. One that is elsewhere is a project like any other. */
export function workspaces(home: Home): string[] {
  const folder = openclawFolder(home);
  const others = subfolders(folder).filter((path) => path.startsWith(join(folder, "workspace-")));
  return [moved(home, "OPENCLAW_WORKSPACE_DIR", join(folder, "workspace")), ...others];
}
