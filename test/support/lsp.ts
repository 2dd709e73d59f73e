import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { BRAKE } from "./sandbox";
import { until } from "./wait";

export const uriOf = (file) => (file instanceof URL ? file : pathToFileURL(file)).href;

/** A small editor that talks to `brake lsp --stdio`. */
export class LspClient {
  connection;
  running;
  published = new Map();
  messages = [];
  version = 0;

  constructor(public sandbox) {}

  async start(more = {}) {
    this.running = this.sandbox.start(process.execPath, [BRAKE, "lsp", "--stdio"], { input: null });
    const { stdin, stdout } = this.running.child;
    this.connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.connection.onNotification("textDocument/publishDiagnostics", (params) => {
      this.published.set(params.uri, params);
      this.onPublished(params);
    });
    this.connection.onRequest("window/showMessageRequest", ({ message }) => void this.messages.push(message));
    this.connection.listen();
    const workspaceFolders = [{ uri: uriOf(this.sandbox.project), name: "project" }];
    await this.connection.sendRequest("initialize", {
      processId: null,
      rootUri: null,
      capabilities: {},
      workspaceFolders,
      ...more,
    });
    await this.connection.sendNotification("initialized", {});
    return this;
  }

  onPublished = (params) => void params;

  open(file, text) {
    const textDocument = { uri: uriOf(file), languageId: "markdown", version: ++this.version, text };
    return this.connection.sendNotification("textDocument/didOpen", { textDocument });
  }

  change(file, text, range?) {
    const textDocument = { uri: uriOf(file), version: ++this.version };
    return this.connection.sendNotification("textDocument/didChange", {
      textDocument,
      contentChanges: [{ text, range }],
    });
  }

  close(file) {
    return this.connection.sendNotification("textDocument/didClose", { textDocument: { uri: uriOf(file) } });
  }

  ask(method, file, params) {
    return this.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(file) }, ...params });
  }

  /** Waits until the file has diagnostics of exactly these rules, and returns them. */
  shows(file, ...rules) {
    return until(
      `${file} to show [${rules}]`,
      () => {
        const { diagnostics } = this.published.get(uriOf(file));
        const codes = diagnostics.map(({ code }) => code).join();
        if (codes !== rules.join()) throw new Error(`it shows [${codes}]`);
        return diagnostics;
      },
      20_000,
    );
  }
}
