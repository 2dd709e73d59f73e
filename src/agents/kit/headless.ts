import { ancestorsOf, commandOf } from "../../system/processes/processes";

const SHELL = /^\S*sh(?: |$)/;

/** The command line of a program that is given its prompt with `-p`. The words of an interactive prompt may hold one too. */
export function withPromptFlag(program: string): RegExp {
  return new RegExp(String.raw`${program}\S*(?: (?!-i |--prompt-i)-\S+(?: [^-\s]\S*)?)* (?:-p|--prompt)[ =]`);
}

/**
 * Does what Ctrl+C would to the agent that started this hook, if its command line shows it to be a headless run.
 * Returns whether it did.
 */
export function interruptIfHeadless(headless: RegExp): boolean {
  const agent = ancestorsOf(process.ppid).find((pid) => !SHELL.test(commandOf(pid)));
  return agent !== undefined && headless.test(commandOf(agent)) && process.kill(agent, "SIGINT");
}
