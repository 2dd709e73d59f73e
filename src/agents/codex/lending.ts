import type { Home } from "../../store/settings/home";
import { asObject } from "../../system/json";
import { changeUserFile } from "../kit/user-files";
import { connection, type Change, type Lending } from "../lending";
import { approvalOf, approvalsFor, stateOf, withoutApprovals, type Approval } from "./approval";
import { configFile, readToml, userConfig } from "./config";
import { connector } from "./connect";
import { neededYield, rejectsYieldTime, YIELD_KEY, yieldTimeIn } from "./yield-time";

// Whoever types `brake run` consents to our hooks, and to no others. So each of ours is approved by its own hash, and
// Codex's review of hooks is never switched off.

/** The file in which Codex takes the hooks of its `-c` flags to be. */
const FLAGS_FILE = process.platform === "win32" ? "C:\\<session-flags>\\config.toml" : "/<session-flags>/config.toml";
const MARK = "# agent-brake, for one run";
const OUR_TABLES = new RegExp(`\\n\\[hooks\\.state\\..*\\] ${MARK}\\r?\\ntrusted_hash = .*\\r?\\n`, "g");

function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(",")}]`;
  const table = asObject(value);
  if (!table) return JSON.stringify(value);
  const fields = Object.entries(table).map(([key, field]) => `${JSON.stringify(key)}=${inlineToml(field)}`);
  return `{${fields.join(",")}}`;
}

/** Our installed hooks that wait for approval. One that the user switched off, or that we did not write, is left out. */
function unapproved(home: Home): Approval[] {
  const hooks = connector.hooksOf(home);
  const config = userConfig(home);
  const asWritten = hooks.asWritten();
  return approvalsFor(hooks).filter((one) => asWritten.includes(one.event) && stateOf(one, config) === "unapproved");
}

function flagSettings(home: Home, waits: boolean): string[] {
  const hooks = connector.hooksOf(home);
  const added = hooks.isInstalled() ? [] : Object.entries(hooks.handlers);
  const approvals = [...unapproved(home), ...added.map(([event, handler]) => approvalOf(event, handler, [FLAGS_FILE]))];
  const states = approvals.flatMap(({ keys, hash }) => keys.map((key) => [key, { trusted_hash: hash }] as const));
  const needsYield = waits && yieldTimeIn(userConfig(home)) === undefined && !rejectsYieldTime(home);
  return [
    ...added.map(([event, handler]) => `hooks.${event}=${inlineToml([{ hooks: [handler] }])}`),
    ...(states.length > 0 ? [`hooks.state=${inlineToml(Object.fromEntries(states))}`] : []),
    ...(needsYield ? [`features.code_mode.${YIELD_KEY}=${neededYield(home)}`] : []),
  ];
}

const consent: Change = {
  isMade: (home) => unapproved(home).length === 0,
  make(home) {
    const approvals = unapproved(home);
    const tables = approvals.flatMap(({ keys, hash }) =>
      [...new Set(keys)].map((key) => `\n[hooks.state.${JSON.stringify(key)}] ${MARK}\ntrusted_hash = "${hash}"\n`),
    );
    changeUserFile(home, configFile(home), (text = "") => {
      // An approval of what stood in the same place before would be a second table of that name.
      const edited = withoutApprovals(text, approvals) + tables.join("");
      readToml(configFile(home), edited);
      return edited;
    });
  },
  undo(home) {
    changeUserFile(home, configFile(home), (text = "") => text.replace(OUR_TABLES, ""));
  },
};

export const lending: Lending = {
  flags(home, args, waits) {
    const ours = flagSettings(home, waits).flatMap((setting) => ["-c", setting]);
    // The `-c` flags after a subcommand replace those before it, so ours go with the user's last.
    const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
    const last = options.findLastIndex((arg) => /^(?:-c(?:$|\S+=)|--config(?:$|=))/.test(arg));
    return args.toSpliced(Math.max(0, last), 0, ...ours);
  },
  changes: () => ({ connection: connection(connector), consent }),
};
