import { agentName } from "../../agents/names";
import type { Origin } from "../../brake/entry";
import { groupBy } from "../../text/group-by";
import { quote } from "../../text/quote";
import { excerpt } from "../../text/excerpt";
import { t } from "../../text/l10n";
import { withAside } from "../../text/punctuation";
import { tail } from "../../text/folder-names";

/** The last parts of a folder's path, as in `shop/api`. */
export function placeName(folder: string, parts: number): string {
  return excerpt(tail(folder, parts), 40 * parts);
}

/** As in `Claude Code in shop (“Fix the build”)`. */
export function sessionLabel(
  origin: { agent: string; cwd?: string | undefined; job?: string | undefined } | undefined,
  prompt?: string,
  parts = 1,
): string {
  const agent = agentName(origin?.agent ?? "");
  let session = origin?.cwd ? t("{agent} in {place}", { agent, place: placeName(origin.cwd, parts) }) : agent;
  if (origin?.job !== undefined) session = t("{session}, job {job}", { session, job: quote(excerpt(origin.job, 40)) });
  return prompt ? withAside(session, quote(prompt)) : session;
}

type Labelled = Origin & { key: string; label: string; prompt?: string | undefined };

const MAX_PARTS = 6;

/**
 * Changes labels that several sessions share, so that an answer cannot go to the wrong one. They get more of their
 * folder's path, and if that is the same too, the end of their id.
 */
export function tellApart(sessions: Labelled[]): void {
  const countOf = (group: Labelled[], by: (session: Labelled) => unknown): number => new Set(group.map(by)).size;
  for (const alike of groupBy(sessions, ({ label }) => label).values()) {
    if (countOf(alike, ({ key }) => key) < 2) continue;
    const folders = countOf(alike, ({ cwd }) => cwd);
    let parts = 1;
    while (parts < MAX_PARTS && countOf(alike, ({ cwd = "" }) => placeName(cwd, parts)) < folders) parts++;
    for (const session of alike) {
      const hasTwin = alike.some(({ key, cwd }) => key !== session.key && cwd === session.cwd);
      session.label =
        sessionLabel(session, session.prompt, parts) + (hasTwin ? ` #${excerpt(session.session.slice(-6))}` : "");
    }
  }
}
