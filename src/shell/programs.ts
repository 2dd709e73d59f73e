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
  ["cd echo printf true : for done fi } break", "looks", "incidental"],
  ["egrep fgrep ag ack which whereis type pidof test [ [[", "looks", "answersNo"],
  ["grep rg", "looks", "answersNo", "searches"],
  ["pgrep lsof", "looks", "answersNo", "monitors"],
  ["diff cmp", "looks", "answersNo", "compares"],
  ["zgrep pkill findstr", "answersNo"],
  ["top qstat sacct tmux", "monitors"],
  ["tee patch apply_patch cp mv rm mkdir touch chmod chown ln", "edits"],
  ["export unset set source . pushd popd", "setsUp"],
  ["sleep wait watch Start-Sleep", "waits"],
  ["sh bash zsh dash", "isShell"],
  ["sudo env time timeout nohup nice exec command npx xargs if then do else elif while until ! {", "wraps"],
  ["curl wget http https xh", "fetches"],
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
  ["rclone eas snyk ngrok databricks sf", "usesCloud"],
];

const TRAITS = new Map(
  PROGRAMS.flatMap(([names, ...traits]) => names.split(" ").map((name) => [name, traits] as const)),
);

export function hasTrait({ program }: { program: string }, trait: Trait): boolean {
  return TRAITS.get(program)?.includes(trait) ?? false;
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
