import { traceEventOf } from "../../src/agents/trace/read";
import { advance } from "../../src/brake/advance";
import { stepOf } from "../../src/brake/classify/step";
import { newHistory } from "../../src/brake/streaks/history";
import { traceEvents } from "../../src/agents/trace/read";
import { replay } from "../../src/features/audit/replay";
import { DEFAULT_CONFIG } from "../../src/store/settings/config";

// Trace lines for telling a session in a few words.

export const fail = (input, output, more = {}) => ({ tool: "shell", input, ok: false, exitCode: 1, output, ...more });
export const pass = (input, output = "", more = {}) => ({
  tool: "shell",
  input,
  ok: true,
  exitCode: 0,
  output,
  ...more,
});
export const read = (path, output = `the text of ${path}`) => ({ tool: "read", name: "Read", input: path, output });
export const edit = (n, path = "src/app.ts") => ({
  tool: "edit",
  name: "Edit",
  input: `${path} #${n}`,
  output: "Done",
});
export const tool = (name, input, output, ok = true) => ({ tool: "other", name, input, output, ok });
export const times = (count, make) => Array.from({ length: count }, (_, i) => (make.call ? make(i) : make)).flat();

export const NAMES = ["apple", "birch", "cedar", "daisy", "elm", "fern", "ginger", "hazel", "iris", "juniper"];

/** Replays the lines, `seconds` apart. */
export function play(lines, { seconds = 5, ...settings } = {}) {
  const timed = lines.map((line, i) => ({ at: new Date(1.8e12 + i * seconds * 1000), ...line }));
  const texts = timed.map((line, i) => ({ text: JSON.stringify(line), number: i + 1, unfinished: false }));
  const events = traceEvents(texts, ({ message }) => {
    throw new Error(message);
  });
  return replay(events, { ...DEFAULT_CONFIG, ...settings });
}

/** As in "limit at 3", or undefined. */
export function firstStop(lines, settings?) {
  const [stop] = play(lines, settings).stops;
  return stop && `${stop.reason} at ${stop.step}`;
}

/** Every hint and stop in order, as in "L1 at 2, limit at 3". */
export function story(lines, settings?) {
  const { hints, stops } = play(lines, settings);
  return [
    ...hints.map(({ step, rule, level }) => [step, rule === "ladder" ? `L${level}` : rule]),
    ...stops.map(({ step, reason }) => [step, reason]),
  ]
    .sort(([a], [b]) => a - b)
    .map(([step, what]) => `${what} at ${step}`)
    .join(", ");
}

/** The named checks that applied to the last call, as `brake explain` shows them. */
export function checksAt(lines, { seconds = 5, ...settings } = {}) {
  const [history, config] = [newHistory(), { ...DEFAULT_CONFIG, ...settings }];
  const verdicts = lines.map((line, i) =>
    advance(history, stepOf(traceEventOf(line, i * seconds * 1000).call, config), config),
  );
  return Object.values(verdicts.at(-1).checks).filter(Boolean);
}
