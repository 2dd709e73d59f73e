import type { Origin } from "../brake/entry";
import type { Home } from "../store/settings/home";

/** What a VS Code window needs of an agent that is its chat. `workspace` is VS Code's id for the window's storage. */
export interface EditorChat {
  /** The chat's URI, if the session is a chat of this workspace. */
  uriOf(origin: Origin, workspace: string): string | undefined;
  /** The id of the model's latest response, if that asked for a tool. */
  latestCalling(origin: Origin): string | undefined;
  /** For a command that starts in one of its terminals. If a hook will count it, returns what takes its exit code. */
  claimCommand(
    home: Home,
    workspace: string | undefined,
    line: string,
  ): ((exitCode: number | undefined) => void) | undefined;
}
