import { isForbidden } from "../../agents/sandbox";
import { ADVICE, levelOf } from "../../brake/hints/ladder";
import type { NamedAction, NamedKind } from "../../brake/named";
import { namedActions } from "../../store/named/named-actions";
import { requestWord, savedRequests, saveRequest, type NamedRequest } from "../../store/named/requests";
import type { Home } from "../../store/settings/home";
import { newId } from "../../system/files";
import { UserError } from "../../system/user-error";
import { excerpt } from "../../text/excerpt";
import { quote } from "../../text/quote";
import { ANSWER_LABEL, tag } from "../../text/tags";
import { blockLine, countLine, goLine, unlessOff, type NamedReport } from "./record";
import { afterRequest, needsUser } from "./take-requests";

// `brake record`, `check` and `reset` where they can only read the state. They say what it is going to be.

/** With the requests that nobody has taken yet. */
function expectedAction(home: Home, name: string): NamedAction | undefined {
  const stored = namedActions(home).find((action) => action.name === name);
  const waiting = savedRequests(home).filter((request) => request.name === name);
  return waiting.reduce((action, request) => afterRequest(home, action, request), stored);
}

function newRequest(verb: NamedRequest["verb"], name: string): NamedRequest {
  return { id: newId(), at: Date.now(), verb, name };
}

/** Returns the line to print. */
function handOver(home: Home, request: NamedRequest): string {
  let how = "This is saved from outside the sandbox";
  try {
    saveRequest(home, request);
  } catch (error) {
    if (!isForbidden(error)) throw error;
    how = "In a read-only sandbox, this is saved only if Agent Brake's hook sees this line";
  }
  return `${how}: ${requestWord(request)} ${tag("note")}`;
}

function answerLines(home: Home, action: NamedAction | undefined): string[] {
  if (action?.answer === undefined) return [];
  return [ANSWER_LABEL + action.answer, handOver(home, newRequest("deliver", action.name))];
}

export function recordInSandbox(home: Home, name: string, error?: string, kind?: NamedKind): NamedReport {
  return unlessOff(home, name, () => {
    const request = { ...newRequest("record", name), error: error && excerpt(error), kind };
    const action = afterRequest(home, expectedAction(home, name), request);
    const count = action?.count ?? 0;
    const block = action && blockLine(home, action);
    const next = block ?? `${ADVICE[levelOf(count, home.config)]} ${tag("note")}`;
    return {
      blocked: Boolean(block),
      lines: [countLine(home, name, count), handOver(home, request), ...answerLines(home, action), next],
    };
  });
}

export function checkInSandbox(home: Home, name: string): NamedReport {
  return unlessOff(home, name, () => {
    const action = expectedAction(home, name);
    const block = action && blockLine(home, action);
    return {
      blocked: Boolean(block),
      lines: [countLine(home, name, action?.count ?? 0), ...answerLines(home, action), block ?? goLine()],
    };
  });
}

export function resetInSandbox(home: Home, name: string): { hadCount: boolean; line: string } {
  const action = expectedAction(home, name);
  if (action && needsUser(home, action))
    throw new UserError(`${quote(excerpt(name))} is stopped, and only the user can lift that`);
  return { hadCount: action !== undefined, line: handOver(home, newRequest("reset", name)) };
}
