import { asObject, type JsonObject } from "../../system/json";

// Logs and checkpoints store some fields under other names than the code uses, so that existing files stay readable.

/** For each field that is stored under another name, or holds such fields: its stored name, and the names inside it. */
interface Names {
  [field: string]: string | [stored: string, inside: Names];
}

const CALL: Names = { callHash: "call", actionHash: "goal", programHash: "means", outputHash: "result" };
const COUNTERS: Names = { successes: "gains", successfulRuns: "runs" };
const FAILURE: Names = {
  errorHash: "identity",
  errorHashWithoutArguments: "gist",
  outputHash: "result",
  outputHashWithoutNumbers: "outline",
  errorLineHashes: "marks",
  tracebackHashes: "site",
  failedCount: "tally",
  passedCount: "passed",
  commandWords: "sketch",
  callHashWithoutFiles: "template",
  filesHash: "files",
  fileFamilyHash: "kin",
};
const STEP: Names = {
  ...CALL,
  failure: ["failure", FAILURE],
  negativeAnswer: "no",
  reportsTrouble: "reports",
};
const STREAK: Names = {
  ...CALL,
  attempts: ["attempts", { ...CALL, ...COUNTERS, ...FAILURE }],
  failure: ["failure", FAILURE],
  errorSetHashes: "states",
};
const HISTORY: Names = {
  ...COUNTERS,
  streaks: ["streaks", STREAK],
  replacedStreaks: ["shelved", STREAK],
  recent: ["recent", { callAndOutputHash: "pair" }],
  continued: ["excused", { actionHashes: "goals", limitMultiplier: "patience" }],
};
const STOP: Names = { turnEnded: "released" };
const SESSION: Names = {
  stop: ["stop", STOP],
  laterStops: ["laterStops", STOP],
  stoppedByUser: ["halted", STOP],
  undelivered: ["undelivered", STOP],
  closed: ["closed", STOP],
  objectionsSent: "returned",
  histories: ["tracks", { history: ["track", HISTORY] }],
};
const TO_STORED: Names = {
  step: ["step", STEP],
  stop: ["stop", STOP],
  session: ["session", SESSION],
  tailBytes: "seam",
};

function reversed(names: Names): Names {
  return Object.fromEntries(
    Object.entries(names).map(([field, name]): [string, Names[string]] =>
      typeof name === "string" ? [name, field] : [name[0], [field, reversed(name[1])]],
    ),
  );
}

const FROM_STORED = reversed(TO_STORED);

function renamedFields(object: object, names: Names): JsonObject {
  const result: JsonObject = {};
  for (const field of Object.keys(object)) {
    const value = (object as JsonObject)[field];
    const name = (Object.hasOwn(names, field) ? names[field] : undefined) ?? field;
    if (typeof name === "string") result[name] = value;
    else result[name[0]] = renamed(value, name[1]);
  }
  return result;
}

function renamed(value: unknown, names: Names): unknown {
  if (Array.isArray(value)) return value.map((item) => renamed(item, names));
  const object = asObject(value);
  return object ? renamedFields(object, names) : value;
}

/** A line of a log, or a checkpoint, as it is written. */
export function toStored(record: object): JsonObject {
  return renamedFields(record, TO_STORED);
}

export function fromStored(record: JsonObject): JsonObject {
  return renamedFields(record, FROM_STORED);
}
