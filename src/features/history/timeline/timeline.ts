import { atOwnPrices } from "../../../brake/budget/prices";
import type { Entry } from "../../../brake/entry";
import { quote } from "../../../text/quote";
import { describeStop, explainRule } from "../../../brake/rules";
import { isGateReason } from "../../../brake/rules/rule";
import type { Home } from "../../../store/settings/home";
import { LogReader } from "../../../store/sessions/log-reader";
import { logFile } from "../../../store/sessions/session-log";
import { UserError } from "../../../system/user-error";
import type { Costs } from "../../status/cost";
import { offerText } from "../../budget/wording";
import { CLOSURES, endingText } from "../explain";
import { sessionLabel } from "../../status/label";
import { Ledger } from "./ledger";
import { marksOf } from "./marks";
import type { Mark, PastStop, Subject, Timeline } from "./model";
import { namedPasts } from "./named";
import { t } from "../../../text/l10n";

const MAX_ENTRIES = 400;
/** How much is shown around a stop: enough to see what led to the loop, and whether the answer helped. */
const BEFORE = 30;
const AFTER = 30;

function told(stop: PastStop, rule: string, tokens?: number): Timeline["stop"] {
  const { closed } = stop;
  const ending = closed ? endingText(CLOSURES[closed.how](), closed.text) : "";
  return { ...stop, text: describeStop(stop), rule, offer: offerText(stop.budget), ending, tokens };
}

function namedTimeline(home: Home, subject: Subject): Timeline {
  const { marks, stops, failures, since } = namedPasts(home).get(subject.key) ?? { marks: [], stops: [], failures: 0 };
  const stop = stops.findLast((one) => (subject.stop === undefined ? one.since === since : one.id === subject.stop));
  for (const mark of marks)
    if (!stop || mark.at < stop.since || mark.at > (stop.closed?.at ?? Infinity)) mark.attempt = undefined;
  const rule =
    stop?.reason === "auth"
      ? explainRule(stop, home.config)
      : t("it has reported {namedLimit} failures", { namedLimit: home.config.namedLimit });
  const title = t("Named action {key}", { key: quote(subject.key) });
  return { subject, title, calls: failures, failures, marks, stop: stop && told(stop, rule) };
}

/** Follows one subject. It keeps a bounded part of the log, and each further read takes in only what is new. */
export class TimelineReader {
  private ledger: Ledger | undefined;
  private entries: Entry[] = [];
  private sinceStop = Infinity;
  private reader: LogReader | undefined;

  constructor(readonly subject: Subject) {}

  read(home: Home): Timeline {
    const { subject } = this;
    if (subject.kind === "named") return namedTimeline(home, subject);
    const { session, stops, costs, calls, failures } = this.readOn(home);
    const { origin } = session;
    const latest = stops.at(-1);
    const current = latest?.closed && this.sinceStop > AFTER ? undefined : latest;
    const stop = subject.stop === undefined ? current : stops.find(({ id }) => id === subject.stop);
    const all = marksOf(this.entries, stop, home.config);
    const first = all.findIndex(({ attempt }) => attempt !== undefined);
    const marks = all.slice(Math.max(0, first - BEFORE));
    this.addTokens(costs, marks, stop);
    const looped = stop && !isGateReason(stop.reason);
    const tokens = looped ? costs.tokensIn([stop]) : undefined;
    const asked = this.entries.findLast((entry) => entry.type === "prompt" && entry.at <= (stop?.at ?? Infinity));
    const prompt = asked?.type === "prompt" ? asked.text : stop?.closed ? undefined : session.prompt;
    const about = {
      title: sessionLabel(origin),
      prompt,
      calls,
      failures,
      spent: atOwnPrices(session.spend.session, home.config.prices),
    };
    return { subject, ...about, marks, stop: stop && told(stop, explainRule(stop, home.config), tokens) };
  }

  private addTokens(costs: Costs, marks: Mark[], stop: PastStop | undefined): void {
    const calls = marks.filter(({ kind }) => kind === "call" || kind === "failure");
    // A subagent has a record of its own, which begins later than its parent's.
    const since = stop?.subagent === undefined ? (calls[0]?.at ?? 0) : stop.since;
    const measured = calls.filter(({ at }) => at >= since);
    for (const mark of measured) mark.tokens = costs.tokensIn([{ since, until: mark.at, subagent: stop?.subagent }]);
  }

  private readOn(home: Home): Ledger {
    let ledger = this.ledger ?? new Ledger(home.config);
    this.reader ??= new LogReader(home, logFile(home, this.subject.key));
    const found = this.reader.readOn({
      entry: (entry) => this.take(ledger, entry),
      restart: () => ([ledger, this.entries, this.sinceStop] = [new Ledger(home.config), [], Infinity]),
    });
    this.ledger = ledger;
    if (!found) throw new UserError(t("its log is no longer stored"));
    return ledger;
  }

  private take(ledger: Ledger, entry: Entry): void {
    const { stop } = this.subject;
    ledger.take(entry);
    if (entry.type === "spend") return;
    if (entry.type === "stop" && entry.stop.id === (stop ?? entry.stop.id)) this.sinceStop = 0;
    else this.sinceStop++;
    if (stop !== undefined && this.sinceStop > AFTER && this.sinceStop < Infinity) return;
    if (this.entries.push(entry) > MAX_ENTRIES) this.entries.shift();
  }
}
