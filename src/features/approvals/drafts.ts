import type { Home } from "../../store/settings/home";
import { removeFile } from "../../system/files";
import { asArray, asObject, asString } from "../../system/json";
import { keep, keptFile, readKept } from "./kept";

/** The user's saved version of one file of a staged write. It is on disk, so every window and the command see it. */
export interface Draft {
  file: string;
  /** The file as it stood when they edited, if there was one. */
  before: string | undefined;
  /** What the agent's write would have made of that. */
  proposed: string;
  text: string;
}

/** `record` is the path of Hermes' record of the write. */
export function draftsOf(home: Home, record: string): Draft[] {
  return asArray(readKept(home, "drafts", record)?.drafts).flatMap((stored) => {
    const [file, before, proposed, text] = ["file", "before", "proposed", "text"].map((key) =>
      asString(asObject(stored)?.[key]),
    );
    return file === undefined || proposed === undefined || text === undefined ? [] : [{ file, before, proposed, text }];
  });
}

/** An editor may add or drop these without being asked. */
function withoutMarks(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

/** Saving the agent's own text takes the draft back. */
export function saveDraft(home: Home, record: string, draft: Draft): void {
  const others = draftsOf(home, record).filter(({ file }) => file !== draft.file);
  const drafts = withoutMarks(draft.text) === withoutMarks(draft.proposed) ? others : [...others, draft];
  if (drafts.length > 0) keep(home, "drafts", record, { drafts });
  else dropDrafts(home, record);
}

export function dropDrafts(home: Home, record: string): void {
  removeFile(keptFile(home, "drafts", record));
}
