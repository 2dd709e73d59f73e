import { excerpt } from "../../text/excerpt";
import { ANSWER_LABEL, tag } from "../../text/tags";
import { quote } from "../../text/quote";
import { ADVICE, levelOf, type Level } from "../../brake/hints/ladder";
import { blockOf, newNamedAction, stopOf, withFailure, type NamedAction, type NamedKind } from "../../brake/named";
import type { Home } from "../../store/settings/home";
import { namedActions, updateNamed } from "../../store/named/named-actions";
import { traceNamed } from "../../store/named/named-log";
import { pausedUntil } from "../../store/sessions/pause";
import { brakeCommand } from "../../store/installation/brake-command";
import { Overview } from "../status/overview";
import { announceStop } from "../status/announce";
import { matchesAny } from "../../brake/classify/ignore";

// `brake record` and `brake check`: what an agent is told about an action that it names.

export interface NamedReport {
  /** The agent must not go on. */
  blocked: boolean;
  lines: string[];
}

export function countLine(home: Home, name: string, count: number): string {
  const level = levelOf(count, home.config);
  return `${quote(excerpt(name))}: count ${count}, level ${level === 0 ? "0" : `L${level}`}. ${tag("note")}`;
}

export function goLine(): string {
  return `Go on. ${tag("go")}`;
}

export function blockLine(home: Home, action: NamedAction): string | undefined {
  const brake = brakeCommand(home);
  const stop = stopOf(action, home.config);
  if (stop) {
    const why = stop.reason === "auth" ? "Never retry a failed sign-in. " : "";
    return `STOP. ${why}Tell the user what failed, and ask how to go on. ${tag("stop")} They can answer in VS Code, or run: ${brake} answer ${stop.id} TEXT`;
  }
  const block = blockOf(action, home.config);
  if (block === "gui")
    return `STOP clicking. Do this in the terminal instead, and tell the user. A reset of the action ends this. ${tag("stop")}`;
  return (
    block &&
    `STOP. The user has stopped this action. They can lift that with Reset… in VS Code, or ${brake} reset NAME. ${tag("stop")}`
  );
}

function answerLines(home: Home, name: string): string[] {
  let answer: string | undefined;
  const action = updateNamed(home, name, (current) => {
    answer = current?.answer;
    return current && answer !== undefined ? { ...current, answer: undefined } : undefined;
  });
  if (action) traceNamed(home, action, { type: "deliver", injected: true });
  return answer === undefined ? [] : [ANSWER_LABEL + answer];
}

/** A streak that the agent named has had its hint through the hook. */
function wasHinted(home: Home, name: string, level: Level): boolean {
  const streaks = new Overview(home)
    .liveLogs()
    .flatMap(({ session }) => session.histories.flatMap(({ history }) => history.streaks));
  return streaks.some((streak) => streak.name === excerpt(name) && streak.hinted >= level);
}

export function unlessOff(home: Home, name: string, work: () => NamedReport): NamedReport {
  if (!home.config.enabled) return { blocked: false, lines: [] };
  if (matchesAny(home.config.ignore, name))
    return { blocked: false, lines: [`The user has this action ignored, so it is not counted. Go on. ${tag("go")}`] };
  if (pausedUntil(home) === undefined) return work();
  return { blocked: false, lines: [`The brake is paused, so nothing is counted. Go on. ${tag("go")}`] };
}

export function record(home: Home, name: string, error?: string, kind?: NamedKind): NamedReport {
  return unlessOff(home, name, () => {
    const now = Date.now();
    const action = updateNamed(home, name, (known) =>
      withFailure(known ?? newNamedAction(name, now), now, error && excerpt(error), kind),
    );
    const level = levelOf(action.count, home.config);
    const block = blockLine(home, action);
    const hinted = !block && level > 0 && wasHinted(home, name, level);
    // Past the limit every failure stops, and the one more attempt that the user may allow needs its level's advice.
    const advises = block ? action.closed > 0 : !hinted;
    const stop = stopOf(action, home.config);
    traceNamed(home, action, {
      type: stop ? "stop" : "record",
      rule: stop?.reason ?? "ladder",
      stop: stop?.id,
      injected: !hinted,
    });
    if (stop)
      announceStop(home, { ...stop, action: excerpt(name), error: action.error ?? "", count: action.count }, undefined);
    const advice = advises ? [`${block ? "If they let you go on: " : ""}${ADVICE[level]} ${tag("note")}`] : [];
    const answer = action.answer === undefined ? [] : answerLines(home, name);
    return {
      blocked: Boolean(block),
      lines: [countLine(home, name, action.count), ...answer, ...(block ? [block] : []), ...advice],
    };
  });
}

export function check(home: Home, name: string): NamedReport {
  return unlessOff(home, name, () => {
    const action = namedActions(home).find((known) => known.name === name);
    const block = action && blockLine(home, action);
    if (action && block)
      traceNamed(home, action, { type: "refuse", rule: blockOf(action, home.config), injected: true });
    const answer = action?.answer === undefined ? [] : answerLines(home, name);
    return {
      blocked: Boolean(block),
      lines: [countLine(home, name, action?.count ?? 0), ...answer, block ?? goLine()],
    };
  });
}
