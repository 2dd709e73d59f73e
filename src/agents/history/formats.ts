import { claudeTranscripts } from "../claude/transcript";
import { codexTranscripts } from "../codex/transcript";
import { geminiTranscripts } from "../gemini/transcript";
import type { TranscriptFormat } from "./history";

export const TRANSCRIPTS: ReadonlyMap<string, TranscriptFormat> = new Map([
  ["claude", claudeTranscripts],
  ["codex", codexTranscripts],
  ["gemini", geminiTranscripts],
]);
