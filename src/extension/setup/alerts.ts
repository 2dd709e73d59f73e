import { renderSVG } from "uqr";
import * as vscode from "vscode";
import * as setUp from "../../features/alerts/set-up";
import { hasAlerts, type Alerts } from "../../store/settings/alerts";
import { messageOf } from "../../system/files";
import { UserError } from "../../system/user-error";
import type { Brake } from "../editor/brake";
import { notify, askInDialog } from "../editor/messages";
import { t, language } from "../../text/l10n";
import { choice } from "../editor/choices";

/** Asks for one value, and returns the settings that `make` makes of it. */
async function ask(options: vscode.InputBoxOptions, make: (typed: string) => Alerts): Promise<Alerts | undefined> {
  const validateInput = (text: string): string | undefined => setUp.alertsProblem(make(text.trim()));
  const typed = await vscode.window.showInputBox({
    title: t("Set Up Phone Alerts"),
    ignoreFocusOut: true,
    validateInput,
    ...options,
  });
  return typed === undefined ? undefined : make(typed.trim());
}

async function askForOwnTopic(others: Alerts): Promise<Alerts | undefined> {
  const prompt = t("The URL of your ntfy server, for a new random topic, or the URL of a topic.");
  const withTopic = await ask({ prompt, placeHolder: "https://ntfy.example.com" }, (url) => ({
    ...others,
    ntfy: /^\w+:\/\/[^/]+\/?$/.test(url) ? setUp.newTopic(url) : url,
  }));
  const ofToken = { prompt: t("The access token, if the topic is protected. Otherwise press Enter."), password: true };
  return withTopic && ask(ofToken, (token) => ({ ...withTopic, ...(token && { token }) }));
}

async function chooseAlerts(known: Alerts): Promise<Alerts | undefined> {
  const others = known.webhook === undefined ? {} : { webhook: known.webhook };
  const ways: (vscode.QuickPickItem & { choose: () => Alerts | Promise<Alerts | undefined> })[] = [
    ...(hasAlerts(known)
      ? [{ label: t("Test What Is Set Up"), detail: t("Shows the link again."), choose: () => known }]
      : []),
    {
      label: t("A New Topic on ntfy.sh"),
      detail: t("Needs only the ntfy app, and no account. Messages have Continue and Stop Agent buttons."),
      choose: () => ({ ...others, ntfy: setUp.newTopic(setUp.PUBLIC_SERVER) }),
    },
    {
      label: t("My Own ntfy Server or Topic…"),
      detail: t("On a topic that an access token protects, you can type answers too."),
      choose: () => askForOwnTopic(others),
    },
    {
      label: t("A Webhook…"),
      detail: t("For Slack, Mattermost or Discord. Messages have no buttons."),
      choose: () => ask({ prompt: t("The URL of the incoming webhook.") }, (webhook) => ({ ...known, webhook })),
    },
    ...(hasAlerts(known) ? [{ label: t("Turn Alerts Off"), choose: () => ({}) }] : []),
  ];
  return (await vscode.window.showQuickPick(ways, { title: t("Set Up Phone Alerts") }))?.choose();
}

function showLink(brake: Brake, url: string): void {
  const link = url.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const { webview } = vscode.window.createWebviewPanel(
    "agentBrake.alerts",
    t("Phone Alerts"),
    vscode.ViewColumn.Active,
  );
  webview.html = `<!DOCTYPE html>
<html lang="${language()}">
<head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'"></head>
<body>
<h1>${t("Phone Alerts")}</h1>
<p>${t("Install the ntfy app on your phone, and subscribe to this topic. A test message waits there.")}</p>
<svg role="img" aria-label="${t("The link as a QR code")}" width="260" height="260">${renderSVG(url, { border: 3 })}</svg>
<p><a href="${link}">${link}</a></p>
<p>${setUp.waitingText(brake.home)}</p>
</body>
</html>`;
}

async function testAndSave(brake: Brake, alerts: Alerts): Promise<void> {
  await setUp.sendTest(alerts).catch((error: unknown) => {
    throw new UserError(t("the test could not be sent, so nothing was changed: {cause}", { cause: messageOf(error) }));
  });
  setUp.saveAlerts(brake.home, alerts);
  if (alerts.ntfy === undefined) notify("info", `${t("A test has been sent.")} ${setUp.waitingText(brake.home)}`);
  else showLink(brake, alerts.ntfy);
}

export async function setUpAlerts(brake: Brake): Promise<void> {
  const alerts = await chooseAlerts(brake.home.config.alerts);
  if (!alerts) return;
  if (!hasAlerts(alerts)) {
    setUp.saveAlerts(brake.home, alerts);
    notify("info", t("Alerts are off. Nothing is sent any more."));
    return;
  }
  const send = choice(t("Send a Test"), () => testAndSave(brake, alerts));
  await askInDialog("info", t("Send alerts from this machine?"), setUp.disclosure(alerts).join("\n\n"), send);
}
