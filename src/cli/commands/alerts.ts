import { Option, type Command } from "commander";
import { renderUnicodeCompact } from "uqr";
import { inAlertLanguage } from "../../features/alerts/language";
import * as setUp from "../../features/alerts/set-up";
import { requireUser } from "../../features/stops/caller";
import { hasAlerts, type Alerts } from "../../store/settings/alerts";
import type { Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";
import { UserError } from "../../system/user-error";
import { confirmed } from "../confirm";
import { commandHome, print } from "../output";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

interface Options extends Alerts {
  server?: string;
  yes?: boolean;
}

/** White on black whatever the terminal's colours, since a camera cannot read the code the other way round. */
function qrCode(url: string): string {
  const lines = renderUnicodeCompact(url, { border: 2 }).split("\n");
  return lines.map((line) => (process.stdout.isTTY ? `\x1b[97;40m${line}\x1b[0m` : line)).join("\n");
}

/** What is already set stays, but a token never follows the topic to another server. */
function wanted(known: Alerts, { server, ntfy: given, token, webhook }: Options): Alerts {
  const needsTopic = server !== undefined || (!hasAlerts(known) && webhook === undefined);
  const ntfy = given ?? (needsTopic ? setUp.newTopic(server ?? setUp.PUBLIC_SERVER) : undefined);
  const { token: knownToken, ...rest } = known;
  const keptToken = token ?? (ntfy === undefined ? knownToken : undefined);
  return { ...rest, ...(ntfy && { ntfy }), ...(keptToken && { token: keptToken }), ...(webhook && { webhook }) };
}

async function setUpAlerts(home: Home, options: Options): Promise<void> {
  const alerts = wanted(home.config.alerts, options);
  const problem = setUp.alertsProblem(alerts);
  if (problem) throw new UserError(problem);
  print(`${setUp.disclosure(alerts).join("\n\n")}\n`);
  if (!options.yes && !(process.stdin.isTTY && (await confirmed(t("Set this up, and send a test?")))))
    throw new UserError(t("nothing was sent or changed. To go ahead without being asked, add --yes"));
  await setUp.sendTest(alerts).catch((error: unknown) => {
    throw new UserError(t("the test could not be sent, so nothing was changed: {cause}", { cause: messageOf(error) }));
  });
  setUp.saveAlerts(home, alerts);
  if (alerts.ntfy !== undefined)
    print(
      `${qrCode(alerts.ntfy)}\n${t("On your phone, subscribe to this topic in the ntfy app: {url}", { url: alerts.ntfy })}`,
    );
  print(sentences(t("A test has been sent."), setUp.waitingText(home)));
}

function usersHome(words: string): Home {
  const home = commandHome();
  requireUser(home, words);
  return home;
}

export function register(program: Command): void {
  const alerts = program.command("alerts").description(t("be told of stops on your phone, and answer them there"));
  alerts
    .command("setup")
    .description(t("make a random ntfy topic, show its link and QR code, and send a test"))
    .option(
      "--server <url>",
      t("make a new topic on this ntfy server (default: {server})", { server: setUp.PUBLIC_SERVER }),
    )
    .addOption(new Option("--ntfy <url>", t("use this topic")).conflicts("server"))
    .option("--token <token>", t("the access token, if the topic is protected"))
    .option("--webhook <url>", t("send to this webhook, such as one of Slack"))
    .option("--yes", t("do not ask first"))
    .action((options: Options) => setUpAlerts(usersHome("alerts setup"), options));

  alerts
    .command("test")
    .description(t("send a test message"))
    .action(async () => {
      const home = usersHome("alerts test");
      const { config } = home;
      if (!hasAlerts(config.alerts)) throw new UserError(t("no alerts are set up; run brake alerts setup"));
      await setUp.sendTest(config.alerts, inAlertLanguage(home, setUp.trialAlert));
      print(t("A test has been sent."));
    });

  alerts
    .command("off")
    .description(t("send nothing any more"))
    .action(() => {
      setUp.saveAlerts(usersHome("alerts off"), {});
      print(t("Alerts are off."));
    });
}
