import { statSync } from "node:fs";
import { join } from "node:path";
import { externalSkillFolders, memoryPlaces, projectNotes, skillFolders } from "../../agents/learning/places";
import { sentenceAround } from "../../learning/claims/quote";
import { post, removeItem, storedItems, withdraw } from "../../store/presence/inbox";
import { clearClaimsDue, keepClaims, type KeptClaim } from "../../store/sessions/claims";
import { readBlacklistText } from "../../store/settings/blacklist-file";
import type { Home } from "../../store/settings/home";
import { VERSION } from "../../store/version";
import { withLock } from "../../system/disk/lock";
import { exists } from "../../system/disk/tree";
import { walk } from "../../system/disk/walk";
import { modifiedAt, readText, replaceFile } from "../../system/files";
import { asObject, parseJson } from "../../system/json";
import { findProgram } from "../../system/processes/programs";
import { fingerprint } from "../../text/fingerprint";
import { Linter } from "./linter";

// Follows the claims in every note, and tells the user of each that has proved false. Only changed files are read.

/** An agent may be waiting. Skills that have not been read by then, the oldest, are read the next time. */
const READING_MS = 500;

function keyOf({ file, mark }: KeptClaim): string {
  return `${file} ${mark}`;
}

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.mtimeMs ?? ""} ${stats?.size ?? ""}`;
}

/** The newest first. */
function markdownIn(places: string[]): string[] {
  return [...walk(places)]
    .filter(({ file, problem }) => !problem && file.endsWith(".md"))
    .map(({ file }) => ({ file, at: modifiedAt(file) ?? 0 }))
    .sort((a, b) => b.at - a.at)
    .map(({ file }) => file);
}

/** A file's claims. Only one that names something real, and that the user has not allowed, is ever spoken of. */
function claimsIn(linter: Linter, file: string): KeptClaim[] {
  const { seen } = linter.investigator;
  seen.length = 0;
  const checked = linter.claims(file);
  if (!checked) return [];
  return seen.map((claim) => {
    const { refuted, blamed, plain, names, failedAt } = claim;
    const isReal =
      plain || failedAt !== undefined || (names.length === 1 && findProgram(names[0] ?? "", linter.home.env));
    const words = (refuted ?? isReal) ? sentenceAround(checked, claim, linter.blacklistFor(file)) : undefined;
    const subject = refuted?.subject ?? blamed?.[0] ?? names.join(" ").replace(/[()]/g, "");
    return { ...claim, shown: words === undefined ? undefined : { subject, words } };
  });
}

function announce(home: Home, claim: KeptClaim): KeptClaim {
  const { refuted: evidence, shown, file, mark, announced } = claim;
  if (!evidence || !shown) return { ...claim, announced: undefined };
  const facts = { file, found: shown.words, evidence, mark };
  if (announced) return claim;
  post(home, { kind: "refuted-lesson", key: keyOf(claim), facts, file });
  // It replaces the item that told of the same sentence when that was saved.
  for (const item of storedItems(home))
    if (item.kind === "flagged-write" && item.file === file && asObject(item.facts)?.mark === mark)
      removeItem(home, item.id);
  return { ...claim, announced: true };
}

function check(home: Home, projects: string[], restored: KeptClaim[]): void {
  const startedAt = Date.now();
  const linter = new Linter(home, undefined, projects);
  const before = linter.investigator.kept.claims;
  before.push(...restored.map((claim) => ({ ...claim, announced: undefined })));
  const stampsFile = join(home.state, "claims-read.json");
  const oldStamps = readText(stampsFile);
  const stamps = Object.fromEntries(
    Object.entries(asObject(parseJson(oldStamps)) ?? {}).filter(([file]) => exists(file)),
  );
  const rules = fingerprint(VERSION + (readBlacklistText(home) ?? ""));

  const urgent = new Set([
    ...before.map(({ file }) => file).filter(exists),
    ...markdownIn([...memoryPlaces(home), ...projectNotes(projects)]),
  ]);
  const skills = markdownIn([...skillFolders(home, projects), ...externalSkillFolders(home)]);
  const files = new Set([...urgent, ...skills]);
  const after = [...files].flatMap((file) => {
    const kept = before.filter((claim) => claim.file === file);
    const updated = kept.map((claim) => linter.investigator.updated(claim));
    const hasNews = updated.some(
      ({ refuted, failedAt }, at) => refuted !== kept[at]?.refuted || failedAt !== kept[at]?.failedAt,
    );
    const stamp = `${rules} ${stampOf(file)}`;
    const isLate = !urgent.has(file) && file !== skills[0] && Date.now() - startedAt > READING_MS;
    if ((stamps[file] === stamp && !hasNews) || isLate) return updated;
    stamps[file] = stamp;
    return claimsIn(linter, file);
  });

  const standing = new Set(after.filter(({ refuted, shown }) => refuted && shown).map(keyOf));
  for (const claim of before)
    if (claim.announced && !standing.has(keyOf(claim))) withdraw(home, "refuted-lesson", keyOf(claim));
  const claims = after.map((claim) => announce(home, claim));
  if (before.length + claims.length > 0) keepClaims(home, { checkedAt: startedAt, claims });
  if (files.size > 0 && JSON.stringify(stamps) !== oldStamps) replaceFile(stampsFile, JSON.stringify(stamps));
}

/** `restored` are claims that were known before, and have just been put back into their files. */
export function checkClaims(home: Home, projects: string[], restored: KeptClaim[] = []): void {
  clearClaimsDue(home);
  if (!home.config.enabled || home.config.gateLessons === "off") return;
  withLock(join(home.state, "locks", "claims"), () => check(home, projects, restored));
}
