import { Argument, type Command } from "commander";
import { CONNECTORS } from "../../agents/connectors";
import { agentName } from "../../agents/names";
import { connect, disconnect } from "../../app/connect";
import { commandHome, print } from "../output";

function agentArgument(): Argument {
  return new Argument("<agent>").choices([...CONNECTORS.keys()]);
}

export function registerConnect(program: Command): void {
  program
    .command("connect")
    .description("put an agent under the brake")
    .addArgument(agentArgument())
    .action((agent: string) => {
      const { notes, warnings } = connect(commandHome(), agent, __dirname);
      print([`${agentName(agent)} is connected.`, ...notes, ...warnings.map((text) => `Warning: ${text}`)].join("\n"));
    });

  program
    .command("disconnect")
    .description("take our hooks out of an agent's configuration")
    .addArgument(agentArgument())
    .action((agent: string) => {
      const { notes } = disconnect(commandHome(), agent);
      print([`${agentName(agent)} is disconnected.`, ...notes].join("\n"));
    });
}
