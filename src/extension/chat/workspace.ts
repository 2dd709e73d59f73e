import { basename, dirname } from "node:path";
import { setups } from "../../agents";
import type { Origin } from "../../brake/entry";
import type { Brake } from "../editor/brake";

/** VS Code's id for this workspace, which names the folder where extensions keep their state for it. */
function workspaceId({ context: { storageUri } }: Brake): string | undefined {
  return storageUri && basename(dirname(storageUri.fsPath));
}

/** The URI of the session's chat, if that is in this window. */
export function chatOf(brake: Brake, origin: Origin): string | undefined {
  const workspace = workspaceId(brake);
  return workspace && setups("editorChat").get(origin.agent)?.uriOf(origin, workspace);
}

/** For a command that starts in an agent's terminal. If a hook will count it, returns what takes its exit code. */
export function claimForHook(
  brake: Brake,
  agent: string,
  line: string,
): ((exitCode: number | undefined) => void) | undefined {
  return setups("editorChat").get(agent)?.claimCommand(brake.home, workspaceId(brake), line);
}
