import { mkdtempSync, rmSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { create, extract, list } from "tar";
import { listFolder, makeFolder, readText, replaceFile, renameFile } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asObject, parseJson } from "../../system/json";
import { digestOf, isOutside, leadsOut } from "../../system/disk/tree";
import { UserError } from "../../system/user-error";
import { groupBy } from "../../text/group-by";
import { FORMAT } from "../../store/version";
import { t } from "../../text/l10n";

/** A place where a skill's folder stands, or may: among the skills, or in their archive. */
export interface Slot {
  skill: string;
  /** The skills folder that it belongs to. */
  root: string;
  /** The place is `path` under `base`. */
  base: string;
  path: string;
  archived: boolean;
  /** What was there before the round and after it, as digests. Null for nothing. */
  before: string | null;
  after: string | null;
  /** The skill's state before the round, as Hermes had it. */
  state?: string | undefined;
  /** A snapshot holds the user's own skills too, but rolls one back only by name. */
  byNameOnly?: boolean | undefined;
}

/** One change to some skills, with a snapshot of how they stood before it. */
export interface Round {
  id: string;
  at: number;
  reason: "archive" | "restore" | "tidy" | "snapshot" | "rollback";
  finished: boolean;
  slots: Slot[];
}

const MANIFEST = "round.json";

function folderOf(home: Home, id = ""): string {
  return join(home.root, "snapshots", id);
}

/** One archive for each base, with paths relative to it. */
function tarName(slots: Slot[], base: string): string {
  const index = [...new Set(slots.map((slot) => slot.base))].indexOf(base);
  return index === 0 ? "skills.tar.gz" : `skills-${index + 1}.tar.gz`;
}

function writeManifest(folder: string, round: Round): void {
  replaceFile(join(folder, MANIFEST), `${JSON.stringify({ v: FORMAT, ...round }, null, 2)}\n`);
}

/** The newest first. */
export function rounds(home: Home): Round[] {
  return listFolder(folderOf(home))
    .filter((id) => !id.startsWith("."))
    .flatMap((id): Round[] => {
      const round = asObject(parseJson(readText(join(folderOf(home, id), MANIFEST))));
      return round?.v === FORMAT && Array.isArray(round.slots) ? [{ ...(round as unknown as Round), id }] : [];
    })
    .sort((a, b) => b.at - a.at);
}

/** Takes the snapshot. It appears whole or not at all. The caller holds the lock on skills. */
export function beginRound(home: Home, reason: Round["reason"], slots: Slot[]): Round {
  // Later than the last, even if the clock has been set back.
  const at = Math.max(Date.now(), (rounds(home)[0]?.at ?? 0) + 1);
  const round: Round = { id: new Date(at).toISOString().replace(/[:.]/g, "-"), at, reason, finished: false, slots };
  const draft = folderOf(home, ".draft");
  rmSync(draft, { recursive: true, force: true });
  makeFolder(draft);
  const filled = slots.filter(({ before }) => before !== null);
  for (const [base, held] of groupBy(filled, (slot) => slot.base)) {
    // With "./", a name that starts with "@" is not taken for another archive to be included.
    create(
      { file: join(draft, tarName(slots, base)), cwd: base, gzip: true, sync: true, strict: true },
      held.map(({ path }) => (path.startsWith("@") ? `./${path}` : path)),
    );
  }
  writeManifest(draft, round);
  renameFile(draft, folderOf(home, round.id));
  return round;
}

export function finishRound(home: Home, round: Round): void {
  writeManifest(folderOf(home, round.id), { ...round, finished: true });
}

/** Throws if an entry of the snapshot lies outside its base, or if one of those under `linksIn` links out of it. */
export function checkSnapshot(home: Home, round: Round, base: string, linksIn?: string): void {
  const file = join(folderOf(home, round.id), tarName(round.slots, base));
  const strays: string[] = [];
  const onReadEntry = ({ path, linkpath, type }: { path: string; linkpath?: string; type: string }): void => {
    const pointsOut = linkpath && (type === "Link" ? isOutside(linkpath) : leadsOut(path, linkpath));
    const linksOut = linksIn !== undefined && path.startsWith(linksIn) && pointsOut;
    if (isOutside(path) || linksOut) strays.push(path);
  };
  list({ file, sync: true, strict: true, onReadEntry });
  if (strays.length > 0)
    throw new UserError(
      t("{file} has an entry that points outside the skills folder: {value}", {
        file,
        value: JSON.stringify(strays[0]),
      }),
    );
}

/** Unpacks what a slot held into a new folder in `staging`, and returns where it is. */
export function unpack(home: Home, round: Round, slot: Slot, staging: string): string {
  const prefix = `${slot.path.split(sep).join("/")}/`;
  checkSnapshot(home, round, slot.base, prefix);
  const file = join(folderOf(home, round.id), tarName(round.slots, slot.base));
  makeFolder(staging);
  const cwd = mkdtempSync(join(staging, sep));
  const filter = (path: string): boolean => posix.normalize(path).startsWith(prefix);
  extract({ file, cwd, sync: true, strict: true, filter, chmod: true, processUmask: 0, preserveOwner: false });
  if (digestOf(join(cwd, slot.path)) !== slot.before)
    throw new UserError(
      t("the snapshot in {folder} is damaged: {skill} is not as it was", { folder: dirname(file), skill: slot.skill }),
    );
  return join(cwd, slot.path);
}
