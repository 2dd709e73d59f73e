import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as vscode from "vscode";
import { memoryPlaces, possibleMemoryPlaces, possibleSkillFolders, skillFolders } from "../../agents/learning/places";
import { counted } from "../../text/counted";
import type { Flag } from "../../features/skills/survey";
import { blocksAreStale } from "../../store/installation/blocked-skills";
import { claimsAreDue, dueFile } from "../../store/sessions/claims";
import { logFault } from "../../store/presence/faults";
import { isWithin, messageOf } from "../../system/files";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { oneAtATime } from "../editor/one-at-a-time";
import { watchPaths } from "../editor/path-watch";
import { blacklistFile } from "../../store/settings/blacklist-file";
import { suspectWrite } from "../../features/skills/suspect-write";
import { announceWrite } from "../../features/status/announce";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";
import { choice, runCommand } from "../editor/choices";
import { foundText } from "../../text/found";

/** A burst of writes gets one look, and so one notification. */
const SETTLE_MS = 1500;
/** These come and go beside a file while it is written. */
const SCRATCH = /\.(?:lock|tmp)$/;

function tell(flags: Flag[]): void {
  const [first] = flags;
  if (!first) return;
  const files = [...new Set(flags.map(({ file }) => file))];
  const name = join(basename(dirname(first.file)), basename(first.file));
  const counts = { findings: counted(flags.length, "new finding"), files: counted(files.length, "file") };
  const texts = [
    t("Something was saved that an agent should not learn: “{text}” in {file}.", {
      text: foundText(first.text),
      file: name,
    }),
    ...(flags.length > 1 ? [t("There are {findings} in {files}.", counts)] : []),
  ];
  const selection = new vscode.Range(first.line - 1, 0, first.line - 1, 0);
  const show = (): unknown =>
    files.length > 1
      ? runCommand("checkAllSkills")
      : vscode.window.showTextDocument(vscode.Uri.file(first.file), { selection });
  notify("info", sentences(...texts), choice(t("Show"), show));
}

/** Notices what is written to skills and memories, through a hook or past it, and keeps blocked skills switched off. */
export class LearningWatch implements vscode.Disposable {
  private readonly watchers = new Map<string, vscode.Disposable>();
  /** Files that the user has saved or approved, with the findings before their eyes. */
  private readonly seen = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private readonly rearming: vscode.Disposable;
  private readonly saves = vscode.workspace.onDidSaveTextDocument(({ uri }) => this.markAsUsersOwn(uri.fsPath));
  private readonly block = oneAtATime(async () => {
    await this.brake.longWork.run("applyBlacklist");
  });
  private readonly look = oneAtATime(async () => {
    const seen = [...this.seen];
    this.seen.clear();
    this.changed();
    await this.brake.longWork.run("checkClaims", this.brake.projects);
    const noticed = await this.brake.longWork.run("takeNewFlags", this.brake.projects);
    const flags = noticed.filter(({ file }) => !seen.some((saved) => isWithin(saved, file)));
    for (const flag of flags) announceWrite(this.brake.home, suspectWrite(flag));
    tell(flags);
  });

  constructor(
    private readonly brake: Brake,
    private readonly changed: () => void,
  ) {
    this.rearming = watchPaths(
      brake,
      () => [
        ...possibleSkillFolders(brake.home, brake.projects),
        ...possibleMemoryPlaces(brake.home),
        blacklistFile(brake.home),
        dueFile(brake.home),
      ],
      () => void this.quietly(() => this.arm()),
    );
  }

  markAsUsersOwn(file: string): void {
    if ([...this.watchers.keys()].some((place) => isWithin(place, file))) this.seen.add(file);
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.rearming, this.saves, ...this.watchers.values()).dispose();
  }

  private async arm(): Promise<void> {
    const { home, projects } = this.brake;
    const places = [...skillFolders(home, projects), ...memoryPlaces(home)];
    for (const [place, watcher] of this.watchers)
      if (!places.includes(place) && this.watchers.delete(place)) watcher.dispose();
    for (const place of places.filter((one) => !this.watchers.has(one))) {
      const [folder, pattern] = statSync(place).isDirectory() ? [place, "**"] : [dirname(place), basename(place)];
      const watcher = vscode.workspace.createFileSystemWatcher(
        new vscode.RelativePattern(vscode.Uri.file(folder), pattern),
      );
      for (const on of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete])
        on(({ fsPath }) => SCRATCH.test(fsPath) || this.schedule());
      this.watchers.set(place, watcher);
      this.schedule();
    }
    if (claimsAreDue(home)) this.schedule();
    if (blocksAreStale(home)) await this.block();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.quietly(this.look), SETTLE_MS);
  }

  private async quietly(work: () => Promise<void>): Promise<void> {
    try {
      if (this.brake.isWatcher) await work();
    } catch (error) {
      logFault(this.brake.home.root, `watching skills: ${messageOf(error)}`);
    }
  }
}
