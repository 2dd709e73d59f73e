import type { Command } from "commander";
import { closeStop } from "../../features/stops/control";
import { commandHome, print } from "../output";
import { continuedNotice } from "../../features/stops/outcome-text";

const ID = "the stop's id, from brake status";

export function registerStops(program: Command): void {
  program
    .command("answer")
    .description("close a stop with an answer for the model")
    .argument("<id>", ID)
    .argument("<text...>", "your answer")
    .passThroughOptions()
    .action((id: string, words: string[], _: object, command: Command) => {
      const text = (words[0] === "--" ? words.slice(1) : words).join(" ");
      if (!text.trim()) command.error("error: the answer is empty");
      const { session, turnEnded, job } = closeStop(commandHome(), id, { how: "answer", text });
      if (!session) print("Answered. The agent gets it from its next brake check.");
      else if (job) print("Answered. The job's next run gets it.");
      else
        print(turnEnded ? "Answered. The agent's turn has ended: it gets this with your next message." : "Answered.");
    });

  program
    .command("continue")
    .description("close a stop and let the agent go on, and double its limits")
    .argument("<id>", ID)
    .option("--small", "at a budget's stop, allow only a fifth of the limit more")
    .action((id: string, { small }: { small?: boolean }) => {
      print(continuedNotice(closeStop(commandHome(), id, { how: "continue", small })));
    });

  program
    .command("stop")
    .alias("halt")
    .description("close a stop and keep the agent stopped until your next message to it")
    .argument("<id>", ID)
    .action((id: string) => {
      const { job } = closeStop(commandHome(), id, { how: "halt" });
      print(job ? "The job is parked. One run a day is let through." : "The agent is stopped.");
    });
}
