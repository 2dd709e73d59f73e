import { Argument, type Command } from "commander";
import type { ConnectOptions } from "../../agents/connector";
import { CONNECTABLE, connectedAgents } from "../../agents";
import { agentName } from "../../agents/names";
import { versionNotices } from "../../features/setup/agent-version";
import { connect, disconnect, disconnectAll } from "../../features/setup/connect";
import { hasConnection } from "../../store/installation/connections";
import { EXIT } from "../exit";
import { commandHome, print, warn } from "../output";
import { t } from "../../text/l10n";

function budgetSuggestion(file: string): string {
  const example = '"budget": { "day": { "dollars": 20 } }';
  return t("No budget is set, and only a budget stops a runaway of any shape. For $20 a day, put {example} in {file}", {
    example,
    file,
  });
}

function agentArgument(): Argument {
  return new Argument("<agent>").choices(CONNECTABLE);
}

function disconnectEverything(): void {
  const { agents, notes, failures } = disconnectAll(commandHome());
  [...agents.map((agent) => t("{agent} is disconnected.", { agent: agentName(agent) })), ...notes].forEach(print);
  failures.forEach(warn);
  if (failures.length > 0) process.exitCode = EXIT.failed;
  else if (agents.length + notes.length === 0) print(t("No agent is connected."));
}

export function register(program: Command): void {
  program
    .command("connect")
    .description(t("install the brake's hooks in an agent"))
    .addArgument(agentArgument())
    .option("--replace-scripts", t("Hermes: replace your own brake.sh and session-start.sh, after a backup"))
    .option("--plan", t("Claude Code: read your subscription's figures through its status line"))
    .option("--memory", t("Hermes: add one line about the brake to its memory"))
    .action(async (agent: string, options: ConnectOptions) => {
      const home = commandHome();
      const { notes, notices, warnings, keptScripts, suggestsApproval, suggestsBudget } = connect(
        home,
        agent,
        __dirname,
        options,
      );
      const kept = keptScripts.map((file) =>
        t(
          "Your own {file} is there, and stays. To replace it, with a backup: brake connect {agent} --replace-scripts",
          { file, agent },
        ),
      );
      const warned = warnings.map((text) => t("Warning: {text}", { text }));
      print(
        [
          t("{agent} is connected.", { agent: agentName(agent) }),
          ...notes,
          ...notices,
          ...(await versionNotices(home, agent)),
          ...kept,
          ...(suggestsApproval
            ? [
                t(
                  "For the first week or two, consider approving what it learns. That is off; to turn it on: brake approval on",
                ),
              ]
            : []),
          ...(suggestsBudget ? [budgetSuggestion(home.configFile)] : []),
          ...warned,
        ].join("\n"),
      );
    });

  program
    .command("disconnect")
    .description(t("take our hooks out of an agent's configuration"))
    .addArgument(agentArgument().argOptional())
    .option("--all", t("disconnect every agent"))
    .action((agent: string | undefined, { all = false }: { all?: boolean }, command: Command) => {
      if (all === (agent !== undefined)) command.error(t("error: give either an agent or --all"));
      if (agent === undefined) {
        disconnectEverything();
        return;
      }
      const home = commandHome();
      const was = connectedAgents(home).includes(agent) || hasConnection(home, agent);
      const { notes } = disconnect(home, agent);
      print(
        [
          was
            ? t("{agent} is disconnected.", { agent: agentName(agent) })
            : t("{agent} was not connected.", { agent: agentName(agent) }),
          ...notes,
        ].join("\n"),
      );
    });
}
