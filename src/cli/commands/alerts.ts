import { createInterface } from "node:readline/promises";
import { Option, type Command } from "commander";
import { renderUnicodeCompact } from "uqr";
import * as setUp from "../../features/alerts/set-up";
import { requireUser } from "../../features/stops/caller";
import { hasAlerts, type Alerts } from "../../store/settings/alerts";
import type { Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";
import { UserError } from "../../system/user-error";
import { commandHome, print } from "../output";

interface Options extends Alerts {
  server?: string;
  yes?: boolean;
}

/** White on black whatever the terminal's colours, since a camera cannot read the code the other way round. */
function qrCode(url: string): string {
  const lines = renderUnicodeCompact(url, { border: 2 }).split("\n");
  return lines.map((line) => (process.stdout.isTTY ? `\x1b[97;40m${line}\x1b[0m` : line)).join("\n");
}

async function confirms(): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stdout });
  const reply = await lines.question("Set this up, and send a test? [y/N] ").catch(() => "");
  lines.close();
  return /^y(?:es)?$/i.test(reply.trim());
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
  if (!options.yes && !(process.stdin.isTTY && (await confirms())))
    throw new UserError("nothing was sent or changed. To go ahead without being asked, add --yes");
  await setUp.sendTest(alerts).catch((error: unknown) => {
    throw new UserError(`the test could not be sent, so nothing was changed: ${messageOf(error)}`);
  });
  setUp.saveAlerts(home, alerts);
  if (alerts.ntfy !== undefined)
    print(`${qrCode(alerts.ntfy)}\nOn your phone, subscribe to this topic in the ntfy app: ${alerts.ntfy}`);
  print(`A test has been sent. ${setUp.waitingText(home)}`);
}

function usersHome(words: string): Home {
  const home = commandHome();
  requireUser(home, words);
  return home;
}

export function register(program: Command): void {
  const alerts = program.command("alerts").description("be told of stops on your phone, and answer them there");
  alerts
    .command("setup")
    .description("make a random ntfy topic, show its link and QR code, and send a test")
    .option("--server <url>", `make a new topic on this ntfy server (default: ${setUp.PUBLIC_SERVER})`)
    .addOption(new Option("--ntfy <url>", "use this topic").conflicts("server"))
    .option("--token <token>", "the access token, if the topic is protected")
    .option("--webhook <url>", "send to this webhook, as of Slack")
    .option("--yes", "do not ask first")
    .action((options: Options) => setUpAlerts(usersHome("alerts setup"), options));

  alerts
    .command("test")
    .description("send a test message")
    .action(async () => {
      const { config } = usersHome("alerts test");
      if (!hasAlerts(config.alerts)) throw new UserError("no alerts are set up; run brake alerts setup");
      await setUp.sendTest(config.alerts);
      print("A test has been sent.");
    });

  alerts
    .command("off")
    .description("send nothing any more")
    .action(() => {
      setUp.saveAlerts(usersHome("alerts off"), {});
      print("Alerts are off.");
    });
}
