// docs/reliability.md states these.

export const MEGABYTE = 1 << 20;

/** Room for an output of 10 MB even where JSON spends six bytes on each of its bytes. */
export const MAX_PAYLOAD_BYTES = 64 * MEGABYTE;
/** For a file that is read whole. Claude Code's own `.claude.json` can reach tens of megabytes. */
export const MAX_FILE_BYTES = 128 * MEGABYTE;
/** A record holds excerpts, so only an absurd id, tool name or folder makes one this long. */
export const MAX_RECORD_LENGTH = MEGABYTE;
export const MAX_NAME_LENGTH = 65_536;
