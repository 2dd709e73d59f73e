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
import { type Choice, choice } from "../editor/choices";
import type { ChoiceId } from "../timeline/messages";
import { t } from "../../text/l10n";

/** Something that the user can do about a stop. */
export interface StopChoice extends Choice {
  id: ChoiceId;
  run: () => unknown;
}

function whatHappened(stop: StopStatus): string {
  const { session, turnEnded } = stop;
  const what = describeStop(stop);
  if (!session) return t("An agent is told to stop: {what}.", { what });
  if (stop.job) return t("{job}: {what}. Your answer reaches its next run.", { job: jobState(stop.job), what });
  if (session.canHold === false)
    return t(
      "{session} is looping: {what}. It was not stopped, as an agent that we see only in a terminal cannot be held.",
      { session: session.label, what },
    );
  const facts = { session: session.label, what: what + costAside(stop.budget ? undefined : stop.tokens) };
  return turnEnded
    ? t("{session} is stopped: {what}. Its turn has ended.", facts)
    : t("{session} is stopped: {what}.", facts);
}

export function stopMessage(stop: StopStatus): string {
  return `${whatHappened(stop)} ${offerText(stop.budget)}`.trimEnd();
}

/** The stop as it is now. A notification cannot be withdrawn, so its buttons may be pressed long after it closed. */
async function stillOpen(brake: Brake, { id }: StopStatus, typed?: string): Promise<StopStatus | undefined> {
  await brake.update();
  const stop = brake.status.stops.find((open) => open.id === id) ?? (await brake.run("answerable", id));
  const copy = typed !== undefined && choice(t("Copy My Answer"), () => vscode.env.clipboard.writeText(typed));
  if (!stop) notify("info", t("That stop is already closed, so nothing was changed."), copy);
  return stop;
}

async function askForAnswer(brake: Brake, stop: StopStatus): Promise<string | undefined> {
  if (!(await stillOpen(brake, stop))) return undefined;
  return vscode.window.showInputBox({
    title: stop.session ? t("Answer {session}", { session: stop.session.label }) : t("Answer the agent"),
    prompt: withoutLinks(t("{what}.", { what: describeStop(stop) })),
    placeHolder: t("What should it do instead?"),
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? undefined : t("Type an answer, or press Escape.")),
  });
}

async function decide(brake: Brake, stop: StopStatus, decision: Decision): Promise<StopStatus | undefined> {
  const open = await stillOpen(brake, stop, decision.how === "answer" ? decision.text : undefined);
  const closed = open && (await brake.run("closeStop", open.id, decision));
  await brake.update();
  return closed;
}

/** The offer to take an ended session up again, if its agent has a command for that. */
function resuming(stop: StopStatus): Choice | undefined {
  const [command, cwd] = [resumeCommand(stop), stop.session?.cwd];
  if (command === undefined) return undefined;
  const resume = (): void => {
    const terminal = vscode.window.createTerminal(cwd === undefined ? {} : { cwd });
    terminal.show();
    terminal.sendText(command);
  };
  return choice(t("Resume in Terminal"), resume);
}

/** When the answer reaches the agent, unless that is at once. */
function laterDelivery(brake: Brake, { job, ended, turnEnded, session }: StopStatus): string | undefined {
  if (job) return t("The job's next run gets your answer.");
  if (ended) return t("That session has ended. It gets your answer when you resume it.");
  // A chat in VS Code is sent the answer as the user's next message.
  const isChat = session && chatOf(brake, session);
  return turnEnded && !isChat
    ? t("The agent's turn had ended. It gets your answer with your next message to it.")
    : undefined;
}

async function answer(brake: Brake, stop: StopStatus, typed?: string): Promise<void> {
  const text = typed ?? (await askForAnswer(brake, stop));
  const closed = text ? await decide(brake, stop, { how: "answer", text }) : undefined;
  if (!text || !closed) return;
  const later = laterDelivery(brake, closed);
  if (later !== undefined) notify("info", later, resuming(closed));
  if (await brake.run("remedyFor", closed))
    notify(
      "info",
      t("Give this answer to any agent that meets the same error in this project?"),
      choice(t("Remember"), () => rememberAnswer(brake, closed, text)),
    );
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
  notify("info", t("Your answer is on the clipboard. Paste it into the agent's chat."));
}

async function interrupt(brake: Brake, stop: StopStatus, terminal: vscode.Terminal): Promise<void> {
  if (!(await decide(brake, stop, { how: "halt" }))) return;
  terminal.sendText("\x03", false);
  notify("info", t("Ctrl+C was sent to the terminal. To end the agent's turn, press the stop button in its chat."));
}

/** With `typed`, Answer… sends that text and asks for none. */
export async function choicesFor(brake: Brake, stop: StopStatus, typed?: string): Promise<StopChoice[]> {
  const terminal = stop.session && (await terminalOf(stop.session));
  const step = offerOf(stop.budget)?.step;
  const unhooked = stop.session?.canHold === false;
  const choices: StopChoice[] = [
    { id: "answer", label: t("Answer…"), run: () => (unhooked ? answerByClipboard : answer)(brake, stop, typed) },
    { id: "continue", label: t("Continue"), run: () => letContinue(brake, stop) },
  ];
  if (step) choices.push({ id: "smallStep", label: t("Small Step"), run: () => letContinue(brake, stop, true) });
  if (!unhooked) choices.push({ id: "stop", label: t("Stop Agent"), run: () => decide(brake, stop, { how: "halt" }) });
  else if (terminal)
    choices.push({ id: "interrupt", label: t("Interrupt"), run: () => interrupt(brake, stop, terminal) });
  // A notification has room for four buttons.
  if (terminal && !step) choices.push({ id: "showTerminal", label: t("Show Terminal"), run: () => terminal.show() });
  return choices;
}
