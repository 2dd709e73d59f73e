/** What we know of programs. One that is not listed counts as a change, which errs towards not stopping. */
type Trait =
  | "looks"
  | "edits"
  | "waits"
  /** Changes the shell, and no file. */
  | "setsUp"
  /** Never what a command line is for. */
  | "incidental"
  /** Runs the command that follows it. */
  | "wraps"
  | "isShell"
  | "isWindowsShell"
  /** Moves the shell to another folder. */
  | "moves"
  /** Only prints its arguments. */
  | "prints"
  /** Asks whether something exists, and may complain when it does not. */
  | "probes"
  /** Exits 1 to say no. */
  | "answersNo"
  | "compares"
  | "searches"
  /** Shows the state of something that runs by itself. */
  | "monitors"
  /** Its subcommand says whether it only looks. */
  | "hasSubcommands"
  /** An argument with a slash is a branch, an image or a package, and no file. */
  | "takesNames"
  /** Talks to somebody else's service on the user's account. */
  | "usesCloud"
  /** Signs in only to fetch or publish. */
  | "usesRegistry"
  | "fetches";

const PROGRAMS: readonly [names: string, ...traits: Trait[]][] = [
  [
    "cat head less more ls ll dir tree find fd wc stat file pwd printenv whoami id uname date free uptime df du",
    "looks",
  ],
  ["sort uniq cut tr awk jq yq nl od xxd hexdump strings sed column basename dirname realpath readlink", "looks"],
  ["dig nslookup dmesg man", "looks"],
  ["tail ps jobs ss netstat ping nc journalctl squeue nvidia-smi", "looks", "monitors"],
  ["for done fi } break catch finally foreach cls", "looks", "incidental"],
  ["echo printf true : write-host write-output", "looks", "incidental", "prints"],
  ["cd chdir set-location sl", "looks", "incidental", "moves"],
  ["egrep fgrep zgrep ag ack findstr select-string sls whereis type pidof test [ [[ test-path", "looks", "answersNo"],
  ["which where get-command gcm get-module get-package", "looks", "answersNo", "probes"],
  ["get-process gps get-service get-nettcpconnection get-job", "looks", "answersNo", "probes", "monitors"],
  ["get-* test-* select-* where-* sort-* group-* measure-* format-* resolve-* split-* join-* compare-*", "looks"],
  [
    "convertto-* convertfrom-* foreach-object out-string out-null out-host gc gci gi gl select measure ft fl % ?",
    "looks",
  ],
  ["ver hostname systeminfo ipconfig", "looks"],
  ["tasklist test-netconnection test-connection tnc receive-job", "looks", "monitors"],
  ["grep rg", "looks", "answersNo", "searches"],
  ["pgrep lsof", "looks", "answersNo", "monitors"],
  ["diff cmp fc", "looks", "answersNo", "compares"],
  ["pkill", "answersNo"],
  ["top qstat sacct tmux", "monitors"],
  ["tee patch apply_patch cp mv rm mkdir touch chmod chown ln", "edits"],
  [
    "set-content add-content clear-content out-file tee-object new-item copy-item move-item rename-item remove-item",
    "edits",
  ],
  ["ac ni cpi mi ri rni del erase copy xcopy robocopy move ren rename md rd rmdir mklink", "edits"],
  ["export unset set source . pushd popd push-location pop-location import-module", "setsUp"],
  ["sleep wait watch start-sleep wait-process wait-job", "waits"],
  ["sh bash zsh dash", "isShell"],
  ["cmd powershell pwsh", "isWindowsShell"],
  [
    "sudo env time timeout nohup nice exec command npx xargs if then do else elif while until ! { call try elseif",
    "wraps",
  ],
  ["curl wget http https xh invoke-webrequest invoke-restmethod iwr irm", "fetches"],
  ["git", "usesRegistry", "takesNames", "compares", "searches"],
  ["npm pnpm yarn", "hasSubcommands", "usesRegistry", "takesNames"],
  ["pip pip3", "hasSubcommands", "usesRegistry"],
  ["bun uv poetry cargo gem go mvn gradle gradlew dotnet nuget composer", "usesRegistry"],
  ["brew", "hasSubcommands", "takesNames"],
  ["conda", "hasSubcommands"],
  ["docker", "hasSubcommands", "monitors", "usesRegistry", "takesNames"],
  ["podman", "hasSubcommands", "monitors", "usesRegistry"],
  ["systemctl pm2", "hasSubcommands", "monitors"],
  ["gh", "hasSubcommands", "monitors", "usesCloud", "takesNames"],
  ["kubectl glab", "hasSubcommands", "monitors", "usesCloud"],
  ["helm", "hasSubcommands", "usesCloud", "takesNames"],
  ["aws gcloud az", "monitors", "usesCloud"],
  [
    "hub skopeo oras twine vsce sam cdk gsutil bq azd doctl oci oc terraform tofu pulumi vault op firebase",
    "usesCloud",
  ],
  [
    "vercel netlify heroku fly flyctl wrangler railway supabase stripe sentry-cli hf huggingface-cli wandb",
    "usesCloud",
  ],
  ["rclone eas snyk ngrok databricks sf aliyun tccli ossutil coscli hcloud", "usesCloud"],
];

const TRAITS = new Map(
  PROGRAMS.flatMap(([names, ...traits]) => names.split(" ").map((name) => [name, traits] as const)),
);

/** What a script cannot have from its name alone. `./gradlew` and `.venv/bin/pip` do keep the others. */
const OF_THE_SYSTEM: readonly Trait[] = [
  "looks",
  "edits",
  "waits",
  "setsUp",
  "incidental",
  "prints",
  "answersNo",
  "monitors",
];

/** A row such as `get-*` covers the cmdlets of that verb. */
export function hasTrait({ program, isScript }: { program: string; isScript?: boolean }, trait: Trait): boolean {
  if (isScript && OF_THE_SYSTEM.includes(trait)) return false;
  const name = program.toLowerCase();
  const isCmdlet = /^[A-Z][A-Za-z]+-[A-Z]|^(?:get-(?:content|childitem|item|location)|select-object)$/.test(program);
  const traits = TRAITS.get(name) ?? (isCmdlet ? TRAITS.get(name.replace(/-.*/, "-*")) : undefined);
  return traits?.includes(trait) ?? false;
}

export function setOf(words: string): Set<string> {
  return new Set(words.split(" "));
}

/** Subcommands, by what they do. */
export const SUBCOMMANDS = {
  look: setOf("ps logs get describe inspect status list ls view show info checks images freeze"),
  deploy: setOf("install upgrade apply up deploy create delete"),
  transfer: setOf("push pull clone fetch ls-remote submodule publish deploy install i ci add get restore"),
  gitLook: setOf("status log diff show grep blame ls-files ls-tree rev-parse describe reflog check-ignore"),
  gitAnswerNo: setOf("diff grep check-ignore merge-base"),
};
