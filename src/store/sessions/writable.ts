import { join } from "node:path";
import { createFile, newId, removeFile } from "../../system/files";
import type { Home } from "../settings/home";

/** Throws on a full or read-only disk, where no answer or prompt could be recorded, and so no stop could be closed. */
export function requireWritable(home: Home, bytes = 4096): void {
  const probe = join(home.state, "locks", `${newId()}.tmp`);
  try {
    // The probe fills a block at least, since some file systems can store a smaller file even when the disk is full.
    createFile(probe, " ".repeat(bytes));
  } finally {
    removeFile(probe);
  }
}
