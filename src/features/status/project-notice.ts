import { join } from "node:path";
import { post, withdraw } from "../../store/presence/inbox";
import type { Home } from "../../store/settings/home";
import type { ProjectHome } from "../../store/settings/project";
import { readText, removeFile, replaceFile } from "../../system/files";
import { fingerprint } from "../../text/fingerprint";

// Tells the user, through the inbox, that an agent works in a project whose files wait for their decision.

/** Holds a fingerprint of what the user was last told, so that an item that they dismissed does not come back. */
function toldFile(home: Home, folder: string): string {
  return join(home.state, "projects", fingerprint(folder));
}

/** There is nothing left to decide about this project. */
export function settleProject(home: Home, folder: string): void {
  removeFile(toldFile(home, folder));
  withdraw(home, "project-settings", folder);
}

export function announceProjects(home: ProjectHome): void {
  for (const project of home.projects ?? []) {
    const { folder, texts, accepted, problem, trusted, refused } = project;
    const due = trusted || refused ? undefined : fingerprint(JSON.stringify([texts, accepted, problem]));
    if (readText(toldFile(home, folder)) === due) continue;
    settleProject(home, folder);
    if (due === undefined) continue;
    const facts = { folder, problem, hasAccepted: accepted !== undefined };
    post(home, { kind: "project-settings", key: folder, facts, file: folder, folder });
    replaceFile(toldFile(home, folder), due);
  }
}
