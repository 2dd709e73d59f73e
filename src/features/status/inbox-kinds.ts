import { agentName } from "../../agents/names";
import { WINDOW_NAMES } from "../../brake/budget/plan";
import { momentText } from "../../text/days";
import { describeStop } from "../../brake/rules";
import { evidenceText } from "../../learning/claims/claim";
import type { Happening, InboxFacts, InboxKind } from "../../store/presence/inbox";
import { counted } from "../../text/counted";
import { excerpt } from "../../text/excerpt";
import { amountText } from "../../text/figures";
import { quote } from "../../text/quote";
import { resetsSoon } from "../budget/plans";
import { sessionLabel } from "./label";

// How each kind of item is put to a person. To add a kind, declare its facts in store/presence/inbox.ts and word it here.

export interface Wording<Facts> {
  title: string;
  /** The name of one of VS Code's icons. */
  icon: string;
  /** What happened, in whole sentences. */
  text(facts: Facts): string;
  /** The arguments of the `brake` command that deals with it. Without this, the way out is to dismiss it. */
  command?(facts: Facts, id: string): string | undefined;
}

export const KINDS: { [Kind in InboxKind]: Wording<InboxFacts[Kind]> } = {
  stop: {
    title: "Unanswered stop",
    icon: "debug-stop",
    text({ origin, prompt, stop, state }) {
      if (!origin) return `An agent is told to stop: ${describeStop(stop)}.`;
      const who = sessionLabel(origin, prompt);
      if (origin.canHold === false) return `${who} is looping, and cannot be held: ${describeStop(stop)}.`;
      if (state === "open" && resetsSoon(stop.budget))
        return `${who} waits, and will go on by itself: ${describeStop(stop)}.`;
      return state === "open"
        ? `${who} was stopped, and waits for your answer: ${describeStop(stop)}.`
        : `${who} was stopped, and ended with no answer: ${describeStop(stop)}.`;
    },
    command: ({ stop, state }) => (stop.budget && state === "open" ? `continue ${stop.id}` : `answer ${stop.id} TEXT`),
  },
  "parked-job": {
    title: "Parked job",
    icon: "debug-pause",
    text: ({ origin, stop, job }) =>
      `The job ${quote(job)} of ${sessionLabel(origin && { ...origin, job: undefined })} is parked: ${describeStop(stop)}. ` +
      "One run a day is let through, and a good one unparks it.",
    command: ({ stop }) => `answer ${stop.id} TEXT`,
  },
  "failed-remedy": {
    title: "Remedy no longer works",
    icon: "lightbulb",
    text: ({ project, error, remedy }) =>
      `Your remedy for ${quote(error)} in ${project} no longer works: an agent was told ${quote(remedy)}, and was stopped on the same error.`,
    command: (_, id) => `remedies --remove ${id}`,
  },
  "named-action": {
    title: "Blocked action",
    icon: "circle-slash",
    text: ({ name, count, stoppedByUser }) =>
      stoppedByUser
        ? `The named action ${quote(excerpt(name, 80))} is blocked: you stopped it.`
        : `The named action ${quote(excerpt(name, 80))} is blocked: it has had ${counted(count, "failure")}.`,
    command: ({ stop, name }) => (stop ? `answer ${stop} TEXT` : `reset ${/^\w[\w.-]*$/.test(name) ? name : "NAME"}`),
  },
  "flagged-write": {
    title: "Bad lesson",
    icon: "warning",
    text: ({ origin, file, found }) =>
      origin
        ? `${quote(found)} is something that an agent should not learn. ${sessionLabel(origin)} saved it in ${file}.`
        : `${quote(found)} is something that an agent should not learn. It was saved in ${file}.`,
  },
  "dangerous-write": {
    title: "Dangerous write",
    icon: "error",
    text: ({ origin, file, found }) =>
      origin
        ? `${sessionLabel(origin)} saved something that looks dangerous: ${quote(found)} in ${file}.`
        : `Something was saved that looks dangerous: ${quote(found)} in ${file}.`,
  },
  "refuted-lesson": {
    title: "Refuted lesson",
    icon: "lightbulb",
    text: ({ file, found, evidence }) => `${quote(found)} in ${file} has proved wrong: ${evidenceText(evidence)}`,
    command: ({ file }) => `lint --fix ${/^[\w./-]+$/.test(file) ? file : "FILE"}`,
  },
  approval: {
    title: "Approval",
    icon: "git-pull-request",
    text: ({ summary }) =>
      summary
        ? `A write to a skill or memory waits for your approval: ${excerpt(summary, 120)}.`
        : "A write to a skill or memory waits for your approval.",
    command: (_, id) => `pending show ${id}`,
  },
  "large-turn": {
    title: "Large turn",
    icon: "dashboard",
    text({ origin, prompt, calls, tokens }) {
      const [who, made] = [sessionLabel(origin, prompt), amountText("calls", calls)];
      return tokens > 0
        ? `${who} has taken ${made} and ${amountText("tokens", tokens)} in one turn. It was not stopped. A budget can limit that.`
        : `${who} has taken ${made} in one turn. It was not stopped. A budget can limit that.`;
    },
  },
  "vendor-limit": {
    title: "Plan used up",
    icon: "watch",
    text: ({ agent, window, resetsAt }) =>
      window
        ? `${agentName(agent)} has hit its vendor's limit for the ${WINDOW_NAMES[window]}. The reset is on ${momentText(resetsAt)}.`
        : `${agentName(agent)} has hit a limit of its vendor's. The reset is on ${momentText(resetsAt)}.`,
  },
  "plan-unmeasured": {
    title: "Plan not measured",
    icon: "info",
    text: ({ origin, canGive }) =>
      canGive
        ? `Your plan limit could not be measured for ${sessionLabel(origin)}: that run gave no figures. Other limits still hold. brake doctor says which runs give them.`
        : `Your plan limit cannot be measured for ${agentName(origin?.agent ?? "")}, which gives no figures of a plan. Other limits still hold.`,
  },
  "no-price": {
    title: "Estimated price",
    icon: "info",
    text: ({ model }) =>
      `The model ${quote(model)} has no known price, so your limit in dollars counts it by an estimate. ` +
      'To correct that, add it to "prices" in config.json.',
  },
  "project-settings": {
    title: "Project settings",
    icon: "gear",
    text: ({ folder, problem, hasAccepted }) => {
      if (problem && hasAccepted)
        return `The settings of ${folder} cannot be read, so those that you accepted hold: ${problem}.`;
      if (problem) return `The settings and rules of ${folder} do not apply: ${problem}.`;
      return hasAccepted
        ? `The settings and rules of ${folder} have changed. Those that you accepted still hold. To accept the new ones, run brake trust there.`
        : `The settings and rules of ${folder} do not apply: you have not accepted them as they are now. To do so, run brake trust there.`;
    },
  },
};

export function textOf<Kind extends InboxKind>({ kind, facts }: Happening<Kind>): string {
  return KINDS[kind].text(facts);
}
