import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import { TextDocuments, type Connection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { loadBlacklist } from "../features/lint/blacklist";
import { Linter, type Checked } from "../features/lint/linter";
import type { Visit } from "../system/disk/walk";
import { parseBlacklist } from "../learning/blacklist/parse";
import { CATALOGUE } from "../learning/catalogue";
import { claimsFile } from "../store/sessions/claims";
import { blacklistFile, readBlacklistText } from "../store/settings/blacklist-file";
import { messageOf, modifiedAt } from "../system/files";
import { PathWatcher } from "../system/disk/path-watcher";
import { openHome } from "../store/settings/home";
import { diagnosticOf, pathOf } from "./convert";
import { trustFile } from "../store/settings/acceptance";
import { reviewsFolder } from "../features/lint/model-reviews";
import { subjectOfWrite } from "../agents/learning/files";
import { diffSideOf } from "../features/approvals/diff-side";

/** An editor shows no more than this for one file. */
const MOST_SHOWN = 1000;
/** How long a view of the machine (PATH, skills, the brake's log) is reused while the user types. */
const FRESH_MS = 5000;

/** Checks the proposed side of a staged write's diff as the file that it would become. */
function checkStaged(linter: Linter, document: TextDocument): Checked | undefined {
  const { protocol, search } = new URL(document.uri);
  const staged = diffSideOf({ scheme: protocol.slice(0, -1), query: decodeURIComponent(search.slice(1)) });
  const after = document.getText();
  // A file that is being deleted is empty there, and lacks nothing.
  if (!staged || after === "") return undefined;
  return linter.text(staged.file, after, subjectOfWrite({ ...staged, before: undefined, after }, linter.home));
}

/** The files that the editor knows of, and their diagnostics, kept up to date. */
export class Workspace {
  readonly documents = new TextDocuments(TextDocument);
  folders: string[] = [];
  private home = openHome();
  private blacklist = loadBlacklist(this.home).blacklist;
  private view: { linter: Linter; since: number } | undefined;
  private readonly results = new Map<string, { version: number; checked: Checked | undefined }>();
  /** Files whose findings stay in the list while they are closed, with when each was written. */
  private readonly listed = new Map<string, number | undefined>();
  /** The blacklist's text in its editor when that last matched the disk. */
  private cleanBlacklist: string | undefined;
  private readonly due = new Set<string>();
  private settingsTimes = this.settingsFiles().map(writtenAt).join();

  constructor(private readonly connection: Connection) {
    this.documents.onDidChangeContent(({ document }) => this.changed(document));
    this.documents.onDidClose(({ document }) => this.closed(document));
    this.documents.onDidSave(({ document }) => this.checked(document)?.subject.kind === "blacklist" && this.reload());
    this.documents.listen(connection);
    const settings = new PathWatcher(
      () => this.settingsFiles(),
      () => this.followSettings(),
    );
    settings.renew();
    setInterval(() => {
      settings.renew();
      this.refresh();
    }, FRESH_MS).unref();
  }

  get linter(): Linter {
    if (!this.view || Date.now() - this.view.since >= FRESH_MS) {
      this.view = { linter: new Linter(this.home, this.blacklist, this.folders), since: Date.now() };
      this.view.linter.showsModelReviews = true;
    }
    return this.view.linter;
  }

  opened(file: string): TextDocument | undefined {
    return this.documents.all().find(({ uri }) => relative(pathOf(uri) ?? "", file) === "");
  }

  /** The blacklist's editor, if the user has edited it. One in a background tab may only be behind the disk. */
  unsavedBlacklist(): TextDocument | undefined {
    const document = this.opened(blacklistFile(this.home));
    return document?.getText() === this.cleanBlacklist ? undefined : document;
  }

  checked(document: TextDocument): Checked | undefined {
    const { uri, version } = document;
    const known = this.results.get(uri);
    if (known?.version === version) return known.checked;
    const file = pathOf(uri);
    const checked =
      file === undefined ? checkStaged(this.linter, document) : this.linter.text(file, document.getText());
    this.results.set(uri, { version, checked });
    return checked;
  }

  /** Checks a file whether or not it is open, and keeps its findings listed. */
  list(visit: Visit): Checked | undefined {
    const open = this.opened(visit.file);
    const checked = open ? this.checked(open) : this.linter.file(visit);
    const uri = pathToFileURL(visit.file).href;
    if (checked?.findings.length || this.listed.has(visit.file))
      this.publish(open ?? TextDocument.create(uri, "", 0, checked?.text ?? ""), checked);
    if (checked?.findings.length) this.listed.set(visit.file, writtenAt(visit.file));
    else this.listed.delete(visit.file);
    return checked;
  }

  /** Reads the settings and the blacklist again, and checks everything against them. */
  reload(): void {
    this.noteIfClean();
    this.home = openHome();
    this.blacklist = loadBlacklist(this.home).blacklist;
    this.recheckAll();
  }

  private settingsFiles(): string[] {
    const { home } = this;
    return [blacklistFile(home), home.configFile, trustFile(home), reviewsFolder(home), claimsFile(home)];
  }

  private followSettings(): void {
    const times = this.settingsFiles().map(writtenAt).join();
    if (times === this.settingsTimes) return;
    this.settingsTimes = times;
    this.reload();
  }

  private recheckAll(): void {
    this.view = undefined;
    this.results.clear();
    for (const { uri } of this.documents.all()) this.schedule(uri);
    for (const file of this.listed.keys()) if (!this.opened(file)) this.schedule(pathToFileURL(file).href);
  }

  /** Follows what changes without an edit: a listed file on disk, and what a finding says of the machine. */
  private refresh(): void {
    for (const [file, time] of this.listed) if (writtenAt(file) !== time) this.schedule(pathToFileURL(file).href);
    for (const [uri, { checked }] of this.results) {
      if (
        !checked ||
        checked.text.length > 200_000 ||
        !checked.findings.some(({ rule }) => CATALOGUE.get(rule)?.usesMachine)
      )
        continue;
      this.results.delete(uri);
      this.schedule(uri);
    }
  }

  private isBlacklist({ uri }: TextDocument): boolean {
    return relative(pathOf(uri) ?? "", blacklistFile(this.home)) === "";
  }

  private noteIfClean(): void {
    const text = this.opened(blacklistFile(this.home))?.getText();
    if (text !== undefined && text === readBlacklistText(this.home)) this.cleanBlacklist = text;
  }

  private changed(document: TextDocument): void {
    this.schedule(document.uri);
    if (this.isBlacklist(document)) this.noteIfClean();
    const edited = this.isBlacklist(document) ? parseBlacklist(document.getText()).blacklist : undefined;
    if (!edited) return;
    this.blacklist = edited;
    this.recheckAll();
  }

  private closed(document: TextDocument): void {
    this.results.delete(document.uri);
    this.publish(document, undefined);
    if (this.listed.has(pathOf(document.uri) ?? "")) this.schedule(document.uri);
    // Its unsaved edits are gone.
    if (this.isBlacklist(document)) this.reload();
  }

  /** One file at a time, so that a burst of keystrokes makes one check and requests get their turn between. */
  private schedule(uri: string): void {
    if (this.due.size === 0) setTimeout(() => this.checkNext());
    this.due.add(uri);
  }

  private checkNext(): void {
    const [uri] = this.due;
    if (uri === undefined) return;
    this.due.delete(uri);
    if (this.due.size > 0) setTimeout(() => this.checkNext());
    const file = pathOf(uri) ?? "";
    const document = this.documents.get(uri);
    try {
      if (document) this.publish(document, this.checked(document));
      else if (this.listed.has(file) && writtenAt(file) !== undefined) this.list({ file });
      else if (this.listed.delete(file)) void this.connection.sendDiagnostics({ uri, diagnostics: [] });
    } catch (error) {
      this.connection.console.error(`${file} could not be checked: ${messageOf(error)}`);
    }
  }

  private publish(document: TextDocument, checked: Checked | undefined): void {
    const findings = checked?.findings ?? [];
    const worstFirst = ["error", "warning", "info"].flatMap((level) =>
      findings.filter(({ severity }) => severity === level),
    );
    const diagnostics = worstFirst.slice(0, MOST_SHOWN).map((found) => diagnosticOf(document, found));
    const version = this.documents.get(document.uri)?.version;
    void this.connection.sendDiagnostics({ uri: document.uri, version, diagnostics });
  }
}

function writtenAt(file: string): number | undefined {
  try {
    return modifiedAt(file);
  } catch {
    return 0;
  }
}
