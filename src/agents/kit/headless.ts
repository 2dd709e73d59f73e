import { ancestorsOf, commandOf } from "../../system/processes/processes";

const SHELL = /^\S*sh(?: |$)/;

/**
 * Does what Ctrl+C would to the agent that started this hook, if its command line shows it to be a headless run.
 * Returns whether it did.
 */
export function interruptIfHeadless(headless: RegExp): boolean {
  const agent = ancestorsOf(process.ppid).find((pid) => !SHELL.test(commandOf(pid)));
  return agent !== undefined && headless.test(commandOf(agent)) && process.kill(agent, "SIGINT");
}
