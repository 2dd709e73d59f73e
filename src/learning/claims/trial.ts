import type { Step } from "../../brake/classify/step";
import { commandsOf, type ShellCommand } from "../../shell/commands";
import { hasTrait } from "../../shell/programs";
import { operandsOf } from "../../shell/role";
import type { Claim } from "./claim";

// What one call says about the things that it used. The hook reads this after every call, so it loads no wording.

export interface Trial {
  at: number;
  /** Absent when it worked. */
  error: string | undefined;
  /** The programs, tools, hosts, variables and files that it tried, each as its key. */
  subjects: string[];
  /** The whole call, as a key. */
  text: string;
}

const RUNNERS = /^(?:npx|uvx|bunx|pipx|python[\d.]*|node|bash|sh)$/;
const RUNS_OTHERS = /^(?:python[\d.]*|node|npm|npx|pnpm|yarn|uv|pytest|make|cargo|git|tsc)$/i;
/** A program that can say its version may still be broken. */
const ONLY_ASKS = /^(?:--?(?:version|help|update)|-[hVvU]|version|help)$/;
const HOST = /(?:\/\/|@)((?:[\w-]+\.)+[a-z]{2,})/gi;
const NAMED_IN_ERROR =
  /\b([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)\b|([\w./~-]+)'?: (?:command not found|not found|No such file)|(?:not found:|module named|No such file or directory:) '?([\w./~-]+)/g;

/** A name in the form in which names are compared: `WebSearch`, `web_search` and `web-search` are one. */
export function keyOf(name: string): string {
  const last = /\/\/([^/]+)/.exec(name)?.[1] ?? name.replace(/\/$/, "").split("/").at(-1) ?? "";
  return last.toLowerCase().replace(/^www\.|[-_]/g, "");
}

/** A host goes by its whole name, its domain, and the name that people call it. */
function hostNames(text: string): string[] {
  return [...text.matchAll(HOST)].flatMap(([, host = ""]) => {
    const labels = host.split(".");
    return [host, labels.slice(-2).join("."), labels.at(-2) ?? ""];
  });
}

function programNames(command: ShellCommand): string[] {
  if (hasTrait(command, "incidental")) return [];
  const [first] = operandsOf(command);
  return first && RUNNERS.test(command.program) && !first.includes(" ") ? [command.program, first] : [command.program];
}

/** A tool goes by its own name, its server's, and "browser" if it drives one. */
function toolNames(tool: string): string[] {
  return [tool, ...tool.split("__").slice(1), ...(tool.match(/browser|screenshot/gi) ?? [])];
}

export function trialOf({ at, tool, action, effect, failure, negativeAnswer }: Step): Trial | undefined {
  if (effect === "none") return undefined;
  const isShell = !action.startsWith(`${tool} `) && action !== tool;
  const commands = isShell ? commandsOf(action) : [];
  const text = action.toLowerCase().replace(/[-_]/g, "");
  // A probe such as `which jq` that finds nothing is how an agent learns that a program is missing.
  const probed = commands.flatMap((command) => (hasTrait(command, "probes") ? operandsOf(command) : []));
  if (negativeAnswer) return { at, error: `${action} found nothing`, subjects: probed.map(keyOf), text };
  // After a pipe, a `;` or an `||`, the line's success says nothing of the programs before.
  const unproven = commands.slice(0, -1).findLastIndex(({ next }) => next !== "&&");
  const proven = commands
    .slice(unproven + 1)
    .filter(({ args, next }) => next !== "&" && !(args.length === 1 && ONLY_ASKS.test(args[0] ?? "")));
  const tried = failure ? commands : commands[unproven]?.next === "||" ? [] : proven;
  const operands = tried.filter((command) => !hasTrait(command, "incidental")).flatMap(({ args }) => args);
  // An address in text that is being saved was not reached.
  const onlySaves = effect === "edit" || tool === "memory";
  const reaches = isShell || onlySaves ? operands.join(" ") : action;
  const inError = [...(failure?.error ?? "").matchAll(NAMED_IN_ERROR)].map(
    (match) => match[1] ?? match[2] ?? match[3] ?? "",
  );
  const names = [
    ...toolNames(tool),
    ...tried.flatMap(programNames),
    ...hostNames(reaches),
    ...inError,
    ...(failure ? probed : []),
  ];
  return { at, error: failure?.error, subjects: [...new Set(names.map(keyOf))].filter(Boolean), text };
}

/** The words that name one of a trial's subjects, alone or in pairs such as "web search". */
export function namedIn(words: string[], { subjects }: Trial): string[] {
  const bare = words.map((word) => word.replace(/^\(|\)$/g, ""));
  const pairs = bare.slice(1).map((word, at) => `${bare[at] ?? ""}_${word}`);
  return [...pairs, ...words].filter((name) => subjects.includes(keyOf(name)));
}

function isInCall(word: string, { text, subjects }: Trial): boolean {
  const key = keyOf(word).replace(/^\(|\)$/g, "");
  return subjects.includes(key) || new RegExp(`(?<![a-z])${key.replace(/\W/g, ".")}(?![a-z])`).test(text);
}

/** What a claim blames for a failure: the subjects of that call which it names, and any other of its words that it names. */
export function blamedIn(claim: Claim, failure: Trial): string[] {
  const named = namedIn(claim.names, failure);
  const scoped = namedIn(claim.scope, failure);
  if (named.length === 0 && claim.says === "shunned") return [];
  const subjects = [...new Set([...named, ...scoped])];
  // Most failures of an interpreter or a build tool are the project's, and no reason for what a note says of another use.
  const withError = { ...failure, text: `${failure.text} ${(failure.error ?? "").toLowerCase().replace(/[-_]/g, "")}` };
  const isOtherUse = claim.scope.length > 0 && !claim.scope.some((word) => isInCall(word, withError));
  if (isOtherUse && subjects.every((subject) => RUNS_OTHERS.test(subject))) return [];
  // In "git push is broken", a `git status` that works proves nothing.
  const next = claim.names[claim.names.indexOf(subjects[0] ?? "") + 1] ?? "";
  const isSubcommand = failure.text.includes(`${keyOf(subjects[0] ?? "")} ${keyOf(next).replace(/^\(|\)$/g, "")}`);
  return subjects.length > 0 && next && isSubcommand ? [...subjects, next] : subjects;
}

/**
 * The subject by which a call puts a claim to the test, if it does. `blamed` comes from the failure behind the claim.
 * Without that, the call must hold all the names, and match any words that narrow the claim.
 */
export function testedBy(trial: Trial, claim: Claim & { blamed?: string[] | undefined }): string | undefined {
  const { names, scope, blamed } = claim;
  const isThere = (word: string): boolean => isInCall(word, trial);
  if (blamed) return trial.subjects.includes(keyOf(blamed[0] ?? "")) && blamed.every(isThere) ? blamed[0] : undefined;
  const [subject] = namedIn(names, trial);
  const hasNames = names.every(isThere) || (names.length === 2 && !names.includes(subject ?? ""));
  return subject && hasNames && (scope.length === 0 || scope.some(isThere)) ? subject : undefined;
}
