import type { ModelUsage } from "../../brake/budget/spend";
import type { Origin } from "../../brake/entry";
import type { Home } from "../../store/settings/home";
import { createFile, readText, replaceFile } from "../../system/files";
import { asNumber, asObject, parseJson } from "../../system/json";
import { linesFromEnd } from "../../system/reading/tail";
import { savedChatOf } from "./folder";
import { sessionNote } from "./notes";
import { latestRecords, latestResponse } from "./recent";

// Now and then VS Code saves the size of a chat's latest request, and the sum of the output in its turn. So each
// response is taken to have cost the input that was saved last. It is an estimate, but it grows as the bill does.

const SAVED_INPUT = /"promptTokens"(?:\],"v")?:(\d+)/g;
const SAVED_OUTPUT = /^\{"kind":1,"k":\["requests",(\d+),"completionTokens"\],"v":(\d+)/;
/** The credits that the turn has been billed so far. */
const SAVED_CREDITS = /^\{"kind":1,"k":\["requests",(\d+),"copilotCredits"\],"v":([\d.]+)/;
const DOLLARS_PER_CREDIT = 0.01;
const SAVED_MODEL = /"modelId":"(?:[^"]*\/)?([^"/]+)"/;
const SEARCHED_BYTES = 2 << 20;

interface Saved {
  input?: number | undefined;
  model?: string | undefined;
  output?: { turn: number; tokens: number } | undefined;
  billed?: { turn: number; dollars: number } | undefined;
}

function latestSaved(transcript: string): Saved {
  const saved: Saved = {};
  for (const line of linesFromEnd(savedChatOf(transcript), SEARCHED_BYTES)) {
    const output = SAVED_OUTPUT.exec(line);
    saved.output ??= output ? { turn: Number(output[1]), tokens: Number(output[2]) } : undefined;
    const credits = SAVED_CREDITS.exec(line);
    saved.billed ??= credits
      ? { turn: Number(credits[1]), dollars: Number(credits[2]) * DOLLARS_PER_CREDIT }
      : undefined;
    saved.input ??= Number([...line.matchAll(SAVED_INPUT)].at(-1)?.[1]) || undefined;
    saved.model ??= SAVED_MODEL.exec(line)?.[1];
    if (saved.input && saved.output && saved.model) break;
  }
  return saved;
}

/** The ids of the responses after this one, the latest first. */
function responsesAfter(counted: unknown, transcript: string): unknown[] {
  const ids = [];
  for (const { type, data } of latestRecords(transcript)) {
    if (type !== "assistant.message") continue;
    if (data.messageId === counted) break;
    ids.push(data.messageId);
  }
  return ids;
}

/** What a chat spent before we first saw it is not counted. */
export function startCounting(home: Home, { session, transcript }: Origin): void {
  const { input, output, billed } = transcript ? latestSaved(transcript) : {};
  const counted = { response: latestResponse(transcript)?.id, ...output, input, billed };
  createFile(sessionNote(home, session, "usage"), JSON.stringify(counted));
}

/** The responses that have not been counted yet. They wait until VS Code has saved a size. */
export function takeUsage(home: Home, { session, transcript }: Origin): ModelUsage[] {
  const note = sessionNote(home, session, "usage");
  const counted = asObject(parseJson(readText(note)));
  if (!counted || !transcript) return [];
  const responses = responsesAfter(counted.response, transcript);
  const { input, model, output, billed } = responses.length > 0 ? latestSaved(transcript) : {};
  if (input === undefined) return [];
  replaceFile(note, JSON.stringify({ response: responses[0], ...output, input, billed }));
  const before = output?.turn === counted.turn ? (asNumber(counted.tokens) ?? 0) : 0;
  const newOutput = Math.max(0, (output?.tokens ?? 0) - before);
  // Where VS Code saves what was billed, that is the price. Each saving covers all the responses since the last.
  const known = asObject(counted.billed);
  const paid = known?.turn === billed?.turn ? (asNumber(known?.dollars) ?? 0) : 0;
  const dollars = billed?.dollars && billed.turn === output?.turn ? Math.max(0, billed.dollars - paid) : undefined;
  // A request begins with the one before it, which the provider has cached. A shorter one follows a compaction.
  const previous = asNumber(counted.input) ?? 0;
  const cached = previous <= input ? previous : 0;
  const first = { model, input: input - cached, cached, output: newOutput, dollars };
  const later = { model, input: 0, cached: input, output: 0, dollars: dollars === undefined ? undefined : 0 };
  return responses.map((_, index) => (index === 0 ? first : later));
}
