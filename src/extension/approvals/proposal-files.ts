import { basename } from "node:path";
import * as vscode from "vscode";
import type { Review } from "../../features/approvals/review";
import { Lines } from "../../learning/markdown/lines";

const SCHEME = "agent-brake-pending";

interface Side {
  text: Uint8Array;
  mtime: number;
}

/**
 * The two sides of a staged write's diff, in memory. The proposed side can be edited and saved, and nothing reaches
 * Hermes' files until it is approved.
 */
export class ProposalFiles implements vscode.FileSystemProvider, vscode.Disposable {
  private readonly events = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.events.event;
  private readonly sides = new Map<string, Side>();
  private readonly findings = vscode.languages.createDiagnosticCollection("Agent Brake approvals");
  private readonly registration = vscode.workspace.registerFileSystemProvider(SCHEME, this, { isCaseSensitive: true });

  /** The digest is in the path, so a proposal whose target has changed is another document. */
  static uriOf({ id, digest = "", proposal }: Review, side: "now" | "proposed"): vscode.Uri {
    return vscode.Uri.from({ scheme: SCHEME, path: `/${id}/${digest}/${side}/${basename(proposal?.file ?? "")}` });
  }

  static idOf(uri: unknown): string | undefined {
    return uri instanceof vscode.Uri && uri.scheme === SCHEME ? uri.path.split("/")[1] : undefined;
  }

  static tabsOf(id: string): (vscode.Tab & { input: vscode.TabInputTextDiff })[] {
    const shows = (tab: vscode.Tab): tab is vscode.Tab & { input: vscode.TabInputTextDiff } =>
      tab.input instanceof vscode.TabInputTextDiff && ProposalFiles.idOf(tab.input.modified) === id;
    return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(shows));
  }

  async showDiff(review: Review, title: string): Promise<void> {
    const { before = "", after = "" } = review.proposal ?? {};
    const [now, proposed] = [ProposalFiles.uriOf(review, "now"), ProposalFiles.uriOf(review, "proposed")];
    if (!this.sides.has(proposed.path)) {
      this.sides.set(now.path, { text: Buffer.from(before), mtime: Date.now() });
      this.sides.set(proposed.path, { text: Buffer.from(after), mtime: Date.now() });
    }
    const lines = new Lines(after);
    const squiggles = review.findings.map(({ line, message, rule }) => {
      const range = new vscode.Range(line - 1, 0, line - 1, lines.end(line - 1) - lines.start(line - 1));
      return Object.assign(new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning), {
        source: "Agent Brake",
        code: rule,
      });
    });
    this.findings.set(proposed, squiggles);
    await vscode.commands.executeCommand("vscode.diff", now, proposed, title);
  }

  /** What the user was shown of this write, if its diff is open: the digest, and their text if they have changed it. */
  async shown(review: Review): Promise<{ digest?: string | undefined; edited?: string | undefined }> {
    const uri = ProposalFiles.tabsOf(review.id).at(-1)?.input.modified;
    if (!uri) return { digest: review.digest };
    const document = await vscode.workspace.openTextDocument(uri);
    if (document.isDirty) await document.save();
    const plain = (text = ""): string => text.replaceAll("\r\n", "\n");
    const edited = plain(document.getText()) === plain(review.proposal?.after) ? undefined : document.getText();
    return { digest: uri.path.split("/")[2], edited };
  }

  async close(id: string): Promise<void> {
    const tabs = ProposalFiles.tabsOf(id);
    for (const { input, isDirty } of tabs) {
      if (isDirty) await (await vscode.workspace.openTextDocument(input.modified)).save();
      this.findings.delete(input.modified);
    }
    await vscode.window.tabGroups.close(tabs);
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const { text, mtime } = this.sideAt(uri);
    const permissions = uri.path.split("/")[3] === "now" ? vscode.FilePermission.Readonly : undefined;
    return { type: vscode.FileType.File, ctime: 0, mtime, size: text.length, permissions };
  }

  readFile(uri: vscode.Uri): Uint8Array {
    return this.sideAt(uri).text;
  }

  writeFile(uri: vscode.Uri, text: Uint8Array): void {
    Object.assign(this.sideAt(uri), { text, mtime: Date.now() });
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  readDirectory(): never {
    return refuse();
  }

  createDirectory(): void {
    // Saving asks for the folder, which needs no making.
  }

  delete(): never {
    return refuse();
  }

  rename(): never {
    return refuse();
  }

  dispose(): void {
    vscode.Disposable.from(this.registration, this.findings, this.events).dispose();
  }

  private sideAt(uri: vscode.Uri): Side {
    const side = this.sides.get(uri.path);
    if (!side) throw vscode.FileSystemError.FileNotFound(uri);
    return side;
  }
}

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions();
}
