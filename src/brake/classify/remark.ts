import { markOf, wordsIn } from "./marks";
import { withoutVolatile } from "./outcome/mask";

/** What is kept of a prompt, or of a turn's closing words, to tell whether it says anything new. */
export interface Remark {
  /** The mark of the whole text, and those of its words. */
  whole: string;
  words: string;
  /** How often the text says that it is sent, in milliseconds. */
  period?: number | undefined;
}

const MAX_TEXT = 4000;
const MAX_WORDS = 48;
/** Numbers that only count the turns, or what they have used. */
const TURN_COUNTER =
  /(?:\b(?:turn|round|iteration|cycle|tick|(?:heart)?beat|ping|check|message|msg|seq|continuation|used|remaining|budget)\W{0,3}|#)\d[\d,./]*/g;
/** A prompt that only urges the agent on. Whatever numbers it has tell how long that has lasted. */
const URGES_ON = /\b(?:continue|resume|proceed|keep (?:going|working)|carry on|autopilot|heartbeat)\b|继续/i;
const STAMP = /\d{4}-\d\d-\d\d[t ][\d:.]+|\d\d:\d\d:\d\d|\b(?=\d*[a-f])[0-9a-f][0-9a-f-]{7,}/g;
const PERIOD = /\bevery (\d+|half an?|half)?[ -]?(sec|min|hour)|(half|quarter)?.?hourly|每(\d+|半)?个?(秒|分钟|小时)/i;
const UNITS: Record<string, number> = { sec: 1000, 秒: 1000, min: 60_000, 分钟: 60_000 };

function periodIn(text: string): number | undefined {
  const match = PERIOD.exec(text.slice(0, 100));
  if (!match) return undefined;
  const [amount, unit = ""] = [match[1] ?? match[3] ?? match[4], match[2] ?? match[5]];
  const count = amount === undefined ? 1 : Number(amount) || 0.5;
  return count * (UNITS[unit.toLowerCase()] ?? 3_600_000);
}

export function remarkOf(text: string): Remark {
  const steady = text.slice(0, MAX_TEXT).toLowerCase().replace(STAMP, "#").replace(TURN_COUNTER, "#");
  // Sorted by their marks, the words that are kept come from all over a long text.
  const words = [...new Set(wordsIn(withoutVolatile(steady, "").replace(/\b\d\d?:\d\d\b/g, "")))].map(markOf).sort();
  return { whole: markOf(`whole ${steady}`), words: words.slice(0, MAX_WORDS).join(""), period: periodIn(text) };
}

export function promptRemarkOf(text: string): Remark {
  const opening = text.slice(0, MAX_TEXT);
  if (!URGES_ON.test(opening)) return remarkOf(opening);
  return { ...remarkOf(opening.replace(STAMP, "#").replace(/\b\d+/g, "0")), period: periodIn(opening) };
}
