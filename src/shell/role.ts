import type { ShellCommand } from "./commands";

/** What a command is there for. `setup` changes the shell and no file. */
export type Role = "look" | "wait" | "setup" | "edit" | "run";

export function setOf(words: string): Set<string> {
  return new Set(words.split(" "));
}

const LOOKERS = setOf(
  "cat head tail less more ls ll dir tree find fd grep egrep fgrep rg ag ack wc stat file which whereis type pwd cd " +
    "echo printf printenv whoami id uname date ps pgrep pidof jobs lsof ss netstat free uptime df du diff cmp sort " +
    "uniq cut tr awk jq yq nl od xxd hexdump strings sed column basename dirname realpath readlink test [ [[ true : " +
    "for done fi } break ping nc dig nslookup journalctl dmesg squeue nvidia-smi man",
);
const EDITORS = setOf("tee patch apply_patch cp mv rm mkdir touch chmod chown ln");
const SETUP = setOf("export unset set source . pushd popd");
const WAITS = setOf("sleep wait watch Start-Sleep");
const GIT_LOOKS = setOf("status log diff show grep blame ls-files ls-tree rev-parse describe reflog check-ignore");
/** Programs whose subcommand says what they do, and the subcommands that only look. */
const MANAGERS = setOf("docker podman kubectl helm systemctl gh glab npm pnpm yarn pip pip3 brew conda pm2");
const MANAGER_LOOKS = setOf("ps logs get describe inspect status list ls view show info checks images freeze");

export function operandsOf({ args }: ShellCommand): string[] {
  return args.filter((arg) => !arg.startsWith("-"));
}

function changesFiles({ program, args }: ShellCommand): boolean {
  if (program === "sed" || program === "perl") return args.some((arg) => /^(?:-[a-zE]{0,3}i|--in-place)/.test(arg));
  if (program === "git") return args[0] === "apply" || args[0] === "restore";
  return EDITORS.has(program);
}

function onlyLooks(command: ShellCommand): boolean {
  const { program, args } = command;
  if (args.length === 1 && (args[0] === "--version" || args[0] === "--help")) return true;
  if (program === "find") return !args.some((arg) => arg === "-delete" || arg.startsWith("-exec"));
  if (program === "curl") return !args.some((arg) => /^(?:-\w*[XdoOFT]|--(?:req|data|out|form|up|json))/.test(arg));
  const [first = "", second = ""] = operandsOf(command);
  if (program === "git") return GIT_LOOKS.has(args[0] === "-C" ? second : first);
  if (!MANAGERS.has(program)) return LOOKERS.has(program);
  return MANAGER_LOOKS.has(first) || (MANAGER_LOOKS.has(second) && (program === "gh" || first !== "run"));
}

/** An unknown program counts as a change, which errs towards not stopping. */
export function roleOf(command: ShellCommand): Role {
  if (WAITS.has(command.program)) return "wait";
  if (SETUP.has(command.program)) return "setup";
  if (changesFiles(command)) return "edit";
  if (command.program === "" || onlyLooks(command)) return command.redirects.length > 0 ? "edit" : "look";
  return "run";
}
