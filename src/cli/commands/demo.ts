import { createInterface } from "node:readline";
import type { Command } from "commander";
import { runDemo } from "../../features/live/demo";
import { Monitor } from "../../features/status/monitor";
import { messageOf } from "../../system/files";
import { markSeen } from "../../store/presence/notices";
import { Asker } from "../ask";
import { commandHome, print, warn } from "../output";
import { stopLine } from "../status-format";
import { t } from "../../text/l10n";
import { EXIT } from "../exit";

/** With no keyboard, the answer may still come from elsewhere; but a script must not hang for an hour. */
const UNATTENDED_MINUTES = 0.75;

async function play(): Promise<void> {
  const home = commandHome();
  const holdMinutes = process.stdin.isTTY ? 60 : UNATTENDED_MINUTES;
  const asker = new Asker(() => process.exit(EXIT.interrupted), t("Your decision has reached the agent."));
  let announced: string | undefined;
  const monitor = new Monitor(home, ({ stops }) => {
    const stop = stops.find(({ session }) => session?.session === String(process.pid));
    if (stop && stop.id !== announced) {
      announced = stop.id;
      markSeen(home, stop.id);
      print(`\n${stopLine(stop)}`);
      print(t("The agent is held, and spends nothing. Press Answer… in VS Code, or answer here."));
    }
    asker.ask(home, stop ? [stop.id] : []);
  });
  process.on("exit", () => monitor.dispose());
  monitor.start();
  try {
    await runDemo({ ...home, config: { ...home.config, holdMinutes } }, String(process.pid), process.cwd(), (line) => {
      monitor.update();
      print(line);
    });
  } finally {
    asker.withdraw();
    monitor.dispose();
  }
}

/** VS Code closes a terminal whose program has ended, and with it all that the demo showed. */
async function playAndWait(): Promise<void> {
  await play().catch((error: unknown) => warn(messageOf(error)));
  const lines = createInterface({ input: process.stdin, output: process.stdout });
  lines.question(`\n${t("Press Enter to close this terminal.")}`, () => lines.close());
}

export function register(program: Command): void {
  program
    .command("demo")
    .description(t("run a demo of a hint, a stop and your answer; it needs no API key"))
    .option("--wait", t("wait for Enter at the end"))
    .action(({ wait }: { wait?: boolean }) => (wait ? playAndWait() : play()));
}
