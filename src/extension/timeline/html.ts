import * as vscode from "vscode";
import { t, language } from "../../text/l10n";

/** The page's fixed frame. Nothing that an agent wrote is ever part of it: that arrives by message, as text. */
export function pageHtml(webview: vscode.Webview, root: vscode.Uri): string {
  const link = (path: string): string => webview.asWebviewUri(vscode.Uri.joinPath(root, path)).toString();
  const nonce = crypto.randomUUID();
  const policy = [
    "default-src 'none'",
    `style-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return `<!DOCTYPE html>
<html lang="${language()}">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <link rel="stylesheet" href="${link("media/timeline.css")}">
  <title>Agent Brake</title>
</head>
<body>
  <main>
    <div id="announcer" class="unseen" role="status"></div>
    <section id="timeline" aria-label="${t("Timeline")}" hidden>
      <header id="heading" tabindex="-1"></header>
      <figure id="picture"></figure>
      <div id="attempts"></div>
      <div id="answer" hidden>
        <label for="text">${t("Your answer")}</label>
        <textarea id="text" rows="2" placeholder="${t("What should it do instead?")}" aria-describedby="note"></textarea>
        <div class="bar"><div id="choices" class="bar"></div><span id="note" class="soft"></span></div>
      </div>
      <details id="all"><summary>${t("Every event in the picture")}</summary><div id="events"></div></details>
    </section>
    <section id="report" aria-label="${t("Report")}"></section>
    <section id="spending" aria-label="${t("Spend")}"></section>
    <section id="history" aria-label="${t("History")}"><p class="soft">${t("Reading the history…")}</p></section>
  </main>
  <script nonce="${nonce}" src="${link("dist/timeline-page.js")}"></script>
</body>
</html>`;
}
