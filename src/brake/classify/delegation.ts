import type { Call } from "../call";
import { wordsOf } from "./intent";
import { marksOf } from "./marks";

/** A call that starts subagents. */
export interface Delegation {
  count: number;
  /** The marks of the ids in its reply, by which those subagents may be known later. */
  ids: string;
}

const STARTS_SUBAGENT =
  /^(?:sub ?)?(?:agent|task)$|spawn|\bdelegate\b|^(?:run|start|launch|invoke|create|new|dispatch|call|fork|use) (?:(?:sub ?)?agent|worker|helper|teammate)s?$|^new task$|^subagent fork$/;
const ID = /(?<=id\W{1,4})[\w-]{2,}|\b(?=[\w-]*\d)[\w-]{6,}/gi;
const MAX_AT_ONCE = 64;

export function startsSubagents({ tool, name }: Pick<Call, "tool" | "name">): boolean {
  return tool === "other" && STARTS_SUBAGENT.test(wordsOf(name.split(/__|\./).at(-1) ?? name).join(" "));
}

export function delegationOf(call: Call): Delegation | undefined {
  if (!startsSubagents(call)) return undefined;
  // Some tools also list, steer and stop subagents.
  if (/(?<!\\)"action":"(?!spawn|start|create|run)/.test(call.input)) return undefined;
  const tasks = call.input.includes('"tasks":[') ? call.input.match(/(?<!\\)"(?:goal|prompt|task)":/g) : undefined;
  const count = Math.min(tasks?.length ?? 1, MAX_AT_ONCE);
  return { count, ids: marksOf(call.output?.slice(0, 400).match(ID) ?? [], count + 1) };
}
