import type { Command } from "commander";
import { existsSync } from "node:fs";
import { connectedAgents } from "../../agents";
import { callersIn } from "../../agents/caller";
import { planText } from "../../features/budget/plans";
import { Overview } from "../../features/status/overview";
import type { SessionStatus, Status } from "../../features/status/status";
import type { Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";
import { commandHome, print, warn } from "../output";
import { gaugeLines, statusLines, statusJson } from "../status-format";
import { watch } from "../watch";
import { t } from "../../text/l10n";

/** An agent that asks is told of its own session and the named actions, never of another's. */
function forCaller(status: Status): Status {
  const ids = callersIn(process.env).map(({ session }) => session);
  if (ids.length === 0) return status;
  const own = (session: SessionStatus | undefined): boolean => !session || ids.includes(session.session);
  const { sessions, actions, stops } = status;
  return {
    ...status,
    sessions: sessions.filter(own),
    actions: actions.filter((one) => own(one.session)),
    stops: stops.filter((one) => own(one.session)),
    gauges: status.gauges.filter((one) => own(one.session)),
    inbox: [],
  };
}

/** A note may have proved wrong while no hook ran, as when the user has installed what it calls missing. */
async function followClaims(home: Home): Promise<void> {
  // An agent is shown no inbox, and may not be able to write here.
  if (!existsSync(home.state) || callersIn(process.env).length > 0) return;
  try {
    (await import("../../features/lint/check-claims")).checkClaims(home, [process.cwd()]);
  } catch (error) {
    warn(t("the agents' notes could not be checked: {cause}", { cause: messageOf(error) }));
  }
}

/** With nothing to show, "OK" alone would pass for a sign that we are watching. */
function unwatchedLines(home: Home, { sessions, actions, inbox }: Status): string[] {
  if (sessions.length + actions.length + inbox.length > 0 || connectedAgents(home).length > 0) return [];
  return [t("No agent is connected, so none is watched. To connect one, run: brake connect AGENT")];
}

function statusText(home: Home, status: Status): string {
  const { config, configFile } = home;
  if (!config.enabled) return t('Off: "enabled" is false in {configFile}.', { configFile });
  const plans = (status.plans ?? []).map(planText);
  return [...statusLines(status), ...unwatchedLines(home, status), ...gaugeLines(status), ...plans].join("\n");
}

export function register(program: Command): void {
  program
    .command("status")
    .description(t("show what is failing, what waits for you, and how much of each limit is used"))
    .option("--json", t("as one JSON object"))
    .action(async ({ json }: { json?: boolean }) => {
      const home = commandHome();
      await followClaims(home);
      const status = new Overview(home).status();
      print(json ? statusJson(status) : statusText(home, forCaller(status)));
    });

  program
    .command("watch")
    .description(t("answer stops from this terminal: while it runs, stopped agents wait for you"))
    .option("--json", t("print the status object at the start and on each change"))
    .action(({ json = false }: { json?: boolean }) => watch(json));
}
