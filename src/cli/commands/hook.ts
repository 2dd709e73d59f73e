import { Argument, type Command } from "commander";
import { CONNECTABLE } from "../../agents";
import { runHook } from "../../features/live/hook";
import { readInput, writeOutput } from "../stdio";

export function register(program: Command): void {
  program
    .command("hook")
    .description("what a connected agent calls: its payload on stdin, the reply on stdout")
    .addArgument(new Argument("<agent>").choices(CONNECTABLE))
    .option("--gate", "let the launcher skip Node unless something waits for the session")
    .action((agent: string) => runHook(agent, readInput, writeOutput, () => import("../../features/gate/main")));
}
