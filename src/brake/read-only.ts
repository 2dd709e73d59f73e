import type { ShellCommand } from "./shell";

const LOOKERS = new Set(
  (
    "cat head tail less more ls ll tree find grep egrep fgrep rg ag wc stat file which whereis type pwd cd echo printf " +
    "printenv whoami id uname date ps df du diff cmp sort uniq cut tr awk jq nl od xxd hexdump sed test [ true sleep"
  ).split(" "),
);
const GIT_LOOKERS = new Set("status log diff show grep blame ls-files rev-parse".split(" "));

/** Whether a command only looks. An unknown program counts as a change, which errs towards not stopping. */
export function isReadOnly({ program, args, writes }: ShellCommand): boolean {
  if (writes) return false;
  if (program === "git") return GIT_LOOKERS.has(args.find((arg) => !arg.startsWith("-")) ?? "");
  if (program === "sed") return !args.some((arg) => /^(?:-\w*i|--in-place)/.test(arg));
  if (program === "find") return !args.some((arg) => /^-(?:delete|exec)/.test(arg));
  return LOOKERS.has(program);
}
