import { Argument, type Command } from "commander";
import type { ConnectOptions } from "../../agents/connector";
import { CONNECTABLE, connectedAgents } from "../../agents";
import { agentName } from "../../agents/names";
import { versionNotices } from "../../features/setup/agent-version";
import { connect, disconnect, disconnectAll } from "../../features/setup/connect";
import { hasConnection } from "../../store/installation/connections";
import { EXIT } from "../exit";
import { commandHome, print, warn } from "../output";

const SUGGESTION =
  "For the first week or two, consider approving what it learns. That is off; to turn it on: brake approval on";

function budgetSuggestion(file: string): string {
  const example = '"budget": { "day": { "dollars": 20 } }';
  return `No budget is set, and only a budget stops a runaway of any shape. For $20 a day, put ${example} in ${file}`;
}

function agentArgument(): Argument {
  return new Argument("<agent>").choices(CONNECTABLE);
}

function disconnectEverything(): void {
  const { agents, notes, failures } = disconnectAll(commandHome());
  [...agents.map((agent) => `${agentName(agent)} is disconnected.`), ...notes].forEach(print);
  failures.forEach(warn);
  if (failures.length > 0) process.exitCode = EXIT.failed;
  else if (agents.length + notes.length === 0) print("No agent is connected.");
}

export function register(program: Command): void {
  program
    .command("connect")
    .description("install the brake's hooks in an agent")
    .addArgument(agentArgument())
    .option("--replace-scripts", "Hermes: replace your own brake.sh and session-start.sh, after a backup")
    .option("--plan", "Claude Code: read your subscription's figures through its status line")
    .option("--memory", "Hermes: add one line about the brake to its memory")
    .action(async (agent: string, options: ConnectOptions) => {
      const home = commandHome();
      const { notes, notices, warnings, keptScripts, suggestsApproval, suggestsBudget } = connect(
        home,
        agent,
        __dirname,
        options,
      );
      const kept = keptScripts.map(
        (file) =>
          `Your own ${file} is there, and stays. To replace it, with a backup: brake connect ${agent} --replace-scripts`,
      );
      const warned = warnings.map((text) => `Warning: ${text}`);
      print(
        [
          `${agentName(agent)} is connected.`,
          ...notes,
          ...notices,
          ...(await versionNotices(home, agent)),
          ...kept,
          ...(suggestsApproval ? [SUGGESTION] : []),
          ...(suggestsBudget ? [budgetSuggestion(home.configFile)] : []),
          ...warned,
        ].join("\n"),
      );
    });

  program
    .command("disconnect")
    .description("take our hooks out of an agent's configuration")
    .addArgument(agentArgument().argOptional())
    .option("--all", "disconnect every agent")
    .action((agent: string | undefined, { all = false }: { all?: boolean }, command: Command) => {
      if (all === (agent !== undefined)) command.error("error: give either an agent or --all");
      if (agent === undefined) {
        disconnectEverything();
        return;
      }
      const home = commandHome();
      const was = connectedAgents(home).includes(agent) || hasConnection(home, agent);
      const { notes } = disconnect(home, agent);
      print([`${agentName(agent)} ${was ? "is disconnected" : "was not connected"}.`, ...notes].join("\n"));
    });
}
