import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { listFolder } from "../files";

const POLL_MS = 50;
/** A process that was killed may take this long to go, as when it waits for a disk. */
const DYING_MS = 2000;

interface Listed {
  pid: number;
  parent: number;
  group: number;
  /** Its variables as one text, where the system tells them. */
  variables: string;
}

function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    // It has gone, or is another user's.
    return "";
  }
}

/** Every process but the zombies. A small Linux container may have no `ps`. */
function livingProcesses(): Listed[] {
  if (process.platform === "linux")
    return listFolder("/proc").flatMap((pid) => {
      const [, parent, group] = (/^\d+$/.test(pid) && /^[^]*\) [^ZX] (\d+) (\d+) /.exec(procFile(pid, "stat"))) || [];
      if (parent === undefined) return [];
      return { pid: Number(pid), parent: Number(parent), group: Number(group), variables: procFile(pid, "environ") };
    });
  const withVariables = process.platform === "darwin" ? "-AEww" : "-Aeww";
  const table = execFileSync("ps", [withVariables, "-o", "pid=,ppid=,pgid=,stat=,command="], { maxBuffer: Infinity });
  return [...table.toString().matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z\s](.*)/gm)].map(
    ([, pid, parent, group, variables = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      variables,
    }),
  );
}

/** Sends a signal to a process, or with a negative id to a group. It may have gone, or have become another user's. */
export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // `endTree` reports what is still there.
  }
}

/** A program that we started, with all that it has started. */
export interface Tree {
  /** Undefined once it has exited, since its id may then be given to another. */
  root: number | undefined;
  /** The process group that it leads, if it leads one. */
  group: number | undefined;
  /** `NAME=VALUE` of a variable that only this tree has. It finds those that have left both their parent and the group. */
  mark: string;
}

/** Parents come before their children. Those that were `known` stay members when their parent has gone. */
function membersOf({ root, group, mark }: Tree, known: readonly number[]): number[] {
  const all = livingProcesses().filter(({ pid }) => pid !== process.pid);
  const isMember = (one: Listed): boolean =>
    one.pid === root || one.group === group || known.includes(one.pid) || one.variables.includes(mark);
  const members = new Set(all.filter(isMember).map(({ pid }) => pid));
  for (const member of members) for (const { pid, parent } of all) if (parent === member) members.add(pid);
  return [...members];
}

export function isInTree(tree: Tree, pid: number): boolean {
  return process.platform !== "win32" && membersOf(tree, []).includes(pid);
}

/** Asks every process of a tree to end, and after `patienceMs` kills the rest. Returns those that could not be ended. */
export async function endTree(tree: Tree, patienceMs: number): Promise<number[]> {
  if (process.platform === "win32") {
    // Windows has no gentle way to end a console program.
    if (tree.root) spawnSync("taskkill", ["/pid", String(tree.root), "/t", "/f"], { windowsHide: true });
    return [];
  }
  let members = membersOf(tree, []);
  // The root goes first, so that a script cannot take its agent's end for the cue to go on.
  for (const pid of new Set([tree.root ?? [], members].flat())) signal(pid, "SIGTERM");
  for (const began = performance.now(); members.length > 0; members = membersOf(tree, members)) {
    const overdue = performance.now() - began - patienceMs;
    if (overdue > DYING_MS) break;
    if (overdue >= 0) for (const pid of members) signal(pid, "SIGKILL");
    await sleep(POLL_MS);
  }
  return members;
}
