import type { ModelUsage } from "../../brake/budget/spend";
import type { Call, ToolKind } from "../../brake/call";
import { excerpt } from "../../text/excerpt";
import { asObject, parseJson, type JsonObject } from "../../system/json";
import { UserError } from "../../system/user-error";
import type { Agent } from "../agent";
import { folderOf, inputOf } from "../kit/tool-input";
import { toolNamed } from "../kit/tools";
import type { TraceEvent } from "./event";
import { t } from "../../text/l10n";

/** A trace does not say which agent made it, so a tool's name is looked up in each of these. */
type Candidates = readonly Pick<Agent, "tools" | "withGui">[];

const KINDS: readonly ToolKind[] = ["shell", "edit", "read", "search", "other"];
const USAGE_AMOUNTS = ["input", "cached", "cacheWrite", "output", "dollars"];
/** Times below this are in seconds: as milliseconds they would lie before 1974. */
const SECONDS_BELOW = 1e11;

interface Types {
  string: string;
  number: number;
  boolean: boolean;
}

function wrong(field: string, expected: string, value: unknown): UserError {
  return new UserError(
    t('"{field}" must be {expected}, not {value}', {
      field,
      expected,
      value: excerpt(JSON.stringify(value), 40),
    }),
  );
}

/** A field that is absent or null is not given. */
function optional<Type extends keyof Types>(line: JsonObject, field: string, type: Type): Types[Type] | undefined {
  const value = line[field] ?? undefined;
  if (value === undefined || typeof value === type) return value as Types[Type] | undefined;
  throw wrong(field, { boolean: t("true or false"), string: t("a string"), number: t("a number") }[type], value);
}

function idOf(line: JsonObject, field: string): string | undefined {
  const value = line[field];
  return typeof value === "number" ? String(value) : optional(line, field, "string");
}

function timeOf({ at }: JsonObject): number | undefined {
  if (at === undefined || at === null) return undefined;
  const time =
    typeof at === "number" ? at * (at < SECONDS_BELOW ? 1000 : 1) : typeof at === "string" ? Date.parse(at) : NaN;
  if (Number.isNaN(new Date(time).getTime())) throw wrong("at", t("a time such as 2026-03-02T09:00:05Z"), at);
  return time;
}

function callOf(line: JsonObject, now: number, agents: Candidates): Call {
  const [kind, name] = [optional(line, "tool", "string"), optional(line, "name", "string")];
  if ((kind ?? name ?? line.input ?? undefined) === undefined)
    throw new UserError(t('a call needs "tool" and "input"'));
  const isShell = kind === undefined && /^(?:bash|shell|terminal)$/i.test(name ?? "shell");
  const tool = isShell ? "shell" : (KINDS.find((known) => known === kind) ?? "other");
  const exitCode = optional(line, "exitCode", "number");
  const output = line.output ?? undefined;
  const call: Call = {
    tool,
    name: excerpt(name ?? kind ?? tool, 100),
    input: asObject(line.input) ? inputOf(tool, line.input) : (optional(line, "input", "string") ?? ""),
    folder: folderOf(tool, line.input),
    ok: optional(line, "ok", "boolean") ?? !exitCode,
    exitCode,
    output: typeof output === "object" ? JSON.stringify(output) : optional(line, "output", "string"),
    at: timeOf(line) ?? now,
    tokens: optional(line, "tokens", "number"),
    batch: idOf(line, "batch"),
    subagent: idOf(line, "subagent"),
    cancelled: optional(line, "cancelled", "boolean"),
    unfinished: optional(line, "unfinished", "boolean"),
    said: optional(line, "said", "string"),
    toUser: agents.map(({ tools }) => toolNamed(tools, name ?? "").user).find(Boolean),
  };
  if (tool !== "other") return call;
  const args = asObject(line.input) ?? parseJson(call.input);
  return agents.reduce((known, { withGui }) => withGui?.(known, args, output) ?? known, call);
}

function traceLineUsage(line: JsonObject): ModelUsage[] | undefined {
  if (line.usage === undefined || line.usage === null) return undefined;
  const usage = asObject(line.usage);
  if (!usage) throw wrong("usage", t("an object"), line.usage);
  const [input = 0, cached, cacheWrite, output = 0, dollars] = USAGE_AMOUNTS.map((field) => {
    const amount = optional(usage, field, "number");
    if (amount !== undefined && amount < 0) throw wrong(field, t("0 or more"), amount);
    return amount;
  });
  const model = optional(usage, "model", "string");
  return [{ model: model && excerpt(model), input, cached, cacheWrite, output, dollars }];
}

/** Reads one line of a trace, or throws a `UserError` that says what is wrong. `now` stands in for a missing time. */
export function readTraceLine(value: unknown, now: number, agents: Candidates): TraceEvent {
  const line = asObject(value);
  if (!line) throw new UserError(value === undefined ? t("not JSON") : t("not a JSON object"));
  const type = optional(line, "type", "string") ?? "call";
  const place = {
    step: optional(line, "step", "number"),
    subagent: idOf(line, "subagent"),
    usage: traceLineUsage(line),
  };
  if (type === "call") return { ...place, type, call: callOf(line, now, agents) };
  if (type !== "prompt" && type !== "turn-end") throw wrong("type", t("call, prompt or turn-end"), type);
  return {
    ...place,
    type,
    text: optional(line, "text", "string"),
    sentBack: optional(line, "sentBack", "boolean") ?? true,
    human: optional(line, "human", "boolean"),
    at: timeOf(line),
  };
}
