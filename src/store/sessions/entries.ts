import type { Entry } from "../../brake/entry";
import { newSession, openStops, type Session } from "../../brake/session";
import { asObject, type JsonObject } from "../../system/json";

// A damaged line may still be valid JSON. Fields that go straight into a session's state are checked here, so that
// damage cannot stop an agent.

function has(value: unknown, fields: Record<string, string>): boolean {
  const object = asObject(value);
  return Object.entries(fields).every(([field, types]) => object && types.includes(typeof object[field]));
}

const STOP = { id: "string", at: "number", reason: "string", action: "string", error: "string", count: "number" };
const ORIGIN = { agent: "string", session: "string", cwd: "string undefined" };
const STEP = { at: "number", action: "string", callHash: "string", effect: "string" };
const AMOUNT = "number undefined";
const SPENDING = { calls: AMOUNT, tokens: AMOUNT, dollars: AMOUNT, until: AMOUNT };

export function asEntry(record: JsonObject): Entry | undefined {
  const valid =
    (record.type !== "stop" || has(record.stop, STOP)) &&
    (record.type !== "origin" || has(record.origin, ORIGIN)) &&
    (record.type !== "call" || has(record.step, STEP)) &&
    (record.type !== "delegate" || has(record.step, STEP)) &&
    (record.type !== "wake" || has(record.remark, { whole: "string", words: "string" })) &&
    (record.type !== "hint" || has(record.hint, { rule: "string" })) &&
    (record.type !== "spend" || has(record, SPENDING)) &&
    (record.type !== "pause" || has(record, { until: "number" }));
  return valid ? (record as unknown as Entry) : undefined;
}

export function asSession(value: unknown): Session | undefined {
  const saved = asObject(value);
  const fits = ([field, blank]: [string, unknown]): boolean =>
    Array.isArray(blank) ? Array.isArray(saved?.[field]) : typeof saved?.[field] === typeof blank;
  const valid =
    saved &&
    Object.entries(newSession()).every(fits) &&
    openStops(saved as unknown as Session).every((stop) => has(stop, STOP));
  return valid ? (saved as unknown as Session) : undefined;
}
