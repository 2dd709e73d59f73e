import { join } from "node:path";
import { asObject, asString } from "../../system/json";
import type { TranscriptFormat } from "../history/history";
import { codexFolder } from "./folder";
import { rolloutReader } from "./rollout-reader";
import { codexUsage } from "./usage";

const format: TranscriptFormat = {
  folders: (home) => ["sessions", "archived_sessions"].map((name) => join(codexFolder(home), name)),
  isTranscript: /(?:^|\/)rollout-[^/]*\.jsonl(?:\.zst)?$/,
  identify(record) {
    const meta = record.type === "session_meta" ? asObject(record.payload) : undefined;
    return meta && { session: asString(meta.session_id ?? meta.id) ?? "", cwd: asString(meta.cwd) };
  },
  reader: rolloutReader,
  usage: codexUsage.format,
};

export const transcripts = [format];
