import * as vscode from "vscode";
import type { Decision } from "../../features/stops/control";
import { takeAnswers } from "../../features/live/answers";
import { LiveLog } from "../../features/live/effects";
import { offerOf, offerText } from "../../features/budget/wording";
import { jobState } from "../../features/status/job-status";
import type { StopStatus } from "../../features/status/status";
import { describeStop } from "../../brake/rules";
import type { Brake } from "../editor/brake";
import { chatOf } from "../chat/workspace";
import { notify } from "../editor/messages";
import { terminalOf } from "../terminals/locate";
import { withoutLinks } from "../editor/text";
import { costAside } from "../../features/status/cost";
import { continuedNotice } from "../../features/stops/outcome-text";
import { resumeCommand } from "../../features/stops/resume-command";
import { rememberAnswer } from "./remedies";

/** By button label, what the user can do about a stop. */
export type Choices = Record<string, () => unknown>;

function whatHappened(stop: StopStatus): string {
  const { session, turnEnded } = stop;
  if (!session) return `An agent is told to stop: ${describeStop(stop)}.`;
  if (stop.job) return `${jobState(stop.job)}: ${describeStop(stop)}. Your answer reaches its next run.`;
  if (session.canHold === false) {
    return `${session.label} is looping: ${describeStop(stop)}. It was not stopped, as an agent that we see only in a terminal cannot be held.`;
  }
  return `${session.label} is stopped: ${describeStop(stop)}${costAside(stop.budget ? undefined : stop.tokens)}.${turnEnded ? " Its turn has ended." : ""}`;
}

export function stopMessage(stop: StopStatus): string {
  return `${whatHappened(stop)} ${offerText(stop.budget)}`.trimEnd();
}

/** The stop as it is now. A notification cannot be withdrawn, so its buttons may be pressed long after it closed. */
async function stillOpen(brake: Brake, { id }: StopStatus, typed?: string): Promise<StopStatus | undefined> {
  await brake.update();
  const stop = brake.status.stops.find((open) => open.id === id) ?? (await brake.run("answerable", id));
  const copy: Choices = typed === undefined ? {} : { "Copy My Answer": () => vscode.env.clipboard.writeText(typed) };
  if (!stop) notify("info", "That stop is already closed, so nothing was changed.", copy);
  return stop;
}

async function askForAnswer(brake: Brake, stop: StopStatus): Promise<string | undefined> {
  if (!(await stillOpen(brake, stop))) return undefined;
  return vscode.window.showInputBox({
    title: `Answer ${stop.session?.label ?? "the agent"}`,
    prompt: withoutLinks(`${describeStop(stop)}.`),
    placeHolder: "What should it do instead?",
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? undefined : "Type an answer, or press Escape."),
  });
}

async function decide(brake: Brake, stop: StopStatus, decision: Decision): Promise<StopStatus | undefined> {
  const open = await stillOpen(brake, stop, decision.how === "answer" ? decision.text : undefined);
  const closed = open && (await brake.run("closeStop", open.id, decision));
  await brake.update();
  return closed;
}

/** The offer to take an ended session up again, if its agent has a command for that. */
function resuming(stop: StopStatus): Choices {
  const [command, cwd] = [resumeCommand(stop), stop.session?.cwd];
  if (command === undefined) return {};
  const resume = (): void => {
    const terminal = vscode.window.createTerminal(cwd === undefined ? {} : { cwd });
    terminal.show();
    terminal.sendText(command);
  };
  return { "Resume in Terminal": resume };
}

/** When the answer reaches the agent, unless that is at once. */
function laterDelivery(brake: Brake, { job, ended, turnEnded, session }: StopStatus): string | undefined {
  if (job) return "The job's next run gets your answer.";
  if (ended) return "That session has ended. It gets your answer when you resume it.";
  // A chat in VS Code is sent the answer as the user's next message.
  const isChat = session && chatOf(brake, session);
  return turnEnded && !isChat
    ? "The agent's turn had ended. It gets your answer with your next message to it."
    : undefined;
}

async function answer(brake: Brake, stop: StopStatus, typed?: string): Promise<void> {
  const text = typed ?? (await askForAnswer(brake, stop));
  const closed = text ? await decide(brake, stop, { how: "answer", text }) : undefined;
  if (!text || !closed) return;
  const later = laterDelivery(brake, closed);
  if (later !== undefined) notify("info", later, resuming(closed));
  if (await brake.run("remedyFor", closed))
    notify("info", "Give this answer to any agent that meets the same error in this project?", {
      Remember: () => rememberAnswer(brake, closed, text),
    });
}

async function letContinue(brake: Brake, stop: StopStatus, small?: boolean): Promise<void> {
  const closed = await decide(brake, stop, { how: "continue", small });
  const isChat = stop.session && chatOf(brake, stop.session);
  if (closed && (closed.job ?? (closed.turnEnded && !isChat)))
    notify("info", continuedNotice(closed), resuming(closed));
}

/** The answer goes to the clipboard. Typed into the terminal, it would be run as a command. */
async function answerByClipboard(brake: Brake, stop: StopStatus, typed?: string): Promise<void> {
  const text = typed ?? (await askForAnswer(brake, stop));
  if (!text || !stop.session || !(await decide(brake, stop, { how: "answer", text }))) return;
  takeAnswers(new LiveLog(brake.home, stop.session.key), undefined);
  await vscode.env.clipboard.writeText(text);
  notify("info", "Your answer is on the clipboard. Paste it into the agent's chat.");
}

async function interrupt(brake: Brake, stop: StopStatus, terminal: vscode.Terminal): Promise<void> {
  if (!(await decide(brake, stop, { how: "halt" }))) return;
  terminal.sendText("\x03", false);
  notify("info", "Ctrl+C was sent to the terminal. To end the agent's turn, press the stop button in its chat.");
}

/** With `typed`, Answer… sends that text and asks for none. */
export async function choicesFor(brake: Brake, stop: StopStatus, typed?: string): Promise<Choices> {
  const terminal = stop.session && (await terminalOf(stop.session));
  const step = offerOf(stop.budget)?.step;
  const unhooked = stop.session?.canHold === false;
  return {
    "Answer…": () => (unhooked ? answerByClipboard : answer)(brake, stop, typed),
    Continue: () => letContinue(brake, stop),
    ...(step && { "Small Step": () => letContinue(brake, stop, true) }),
    ...(unhooked
      ? terminal && { Interrupt: () => interrupt(brake, stop, terminal) }
      : { "Stop Agent": () => decide(brake, stop, { how: "halt" }) }),
    // A notification has room for four buttons.
    ...(terminal && !step && { "Show Terminal": () => terminal.show() }),
  };
}
