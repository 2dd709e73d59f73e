import type { Closure } from "../../../brake/entry";
import type { Home } from "../../../store/settings/home";
import { readRecords } from "../../../store/journal/journal";
import { asNumber, asString } from "../../../system/json";
import { namedLogFile } from "../../../store/named/named-log";
import { CLOSURES } from "../explain";
import type { Mark, PastStop } from "./model";
import { t } from "../../../text/l10n";

export interface NamedPast {
  marks: Mark[];
  stops: PastStop[];
  failures: number;
  since: number;
}

const MAX_MARKS = 200;

function isClosure(how: string | undefined): how is Closure {
  return how !== undefined && Object.hasOwn(CLOSURES, how);
}

/** By name, what has happened to each named action. */
export function namedPasts(home: Home): Map<string, NamedPast> {
  const pasts = new Map<string, NamedPast>();
  readRecords(namedLogFile(home), (record) => {
    const { type, rule } = record;
    const [action, id, error = ""] = [record.action, record.stop, record.error].map(asString);
    const [at, count] = [Number(record.at), asNumber(record.count) ?? 0];
    if (action === undefined) return;
    const past = pasts.get(action) ?? { marks: [], stops: [], failures: 0, since: at };
    pasts.set(action, past);
    const latest = past.stops.at(-1);
    if (type === "record" || type === "stop") {
      past.failures++;
      if (count === 1) past.since = at;
      past.marks.push({ at, kind: "failure", title: action, detail: error, attempt: count });
    }
    if (id !== undefined && type === "stop") {
      const reason = rule === "auth" ? "auth" : "limit";
      if (id === latest?.id) Object.assign(latest, { count, error });
      else {
        past.stops.push({ id, at, reason, action, name: action, error, count, since: past.since });
        past.marks.push({ at, kind: "stop", title: t("Stopped"), detail: reason });
      }
    }
    const how = type === "reset" ? "reset" : asString(rule);
    if ((type === "reset" || type === "close") && isClosure(how) && latest && !latest.closed) {
      latest.closed = { how, at };
      past.marks.push({ at, kind: "user", title: CLOSURES[how](), detail: "" });
    }
    past.marks.splice(0, past.marks.length - MAX_MARKS);
  });
  return pasts;
}
