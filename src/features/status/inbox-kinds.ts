import { agentName } from "../../agents/names";
import { windowName } from "../../brake/budget/plan";
import { momentText } from "../../text/days";
import { describeStop } from "../../brake/rules";
import { evidenceText } from "../../learning/claims/claim";
import type { InboxFacts, InboxKind } from "../../store/presence/inbox";
import { counted } from "../../text/counted";
import { excerpt } from "../../text/excerpt";
import { amountText } from "../../text/figures";
import { t } from "../../text/l10n";
import { quote } from "../../text/quote";
import { resetsSoon } from "../budget/plans";
import { sessionLabel } from "./label";
import { foundText } from "../../text/found";

// How each kind of item is put to a person. To add a kind, declare its facts in store/presence/inbox.ts and word it here.

export interface Wording<Facts> {
  title(): string;
  /** The name of one of VS Code's icons. */
  icon: string;
  /** What happened, in whole sentences. */
  text(facts: Facts): string;
  /** The arguments of the `brake` command that deals with it. Without this, the way out is to dismiss it. */
  command?(facts: Facts, id: string): string | undefined;
}

export const KINDS: { [Kind in InboxKind]: Wording<InboxFacts[Kind]> } = {
  stop: {
    title: () => t("Unanswered stop"),
    icon: "debug-stop",
    text({ origin, prompt, stop, state }) {
      const cause = describeStop(stop);
      if (!origin) return t("An agent is told to stop: {cause}.", { cause });
      const who = sessionLabel(origin, prompt);
      if (origin.canHold === false) return t("{who} is looping, and cannot be held: {cause}.", { who, cause });
      if (state === "open" && resetsSoon(stop.budget))
        return t("{who} waits, and will go on by itself: {cause}.", { who, cause });
      return state === "open"
        ? t("{who} was stopped, and waits for your answer: {cause}.", { who, cause })
        : t("{who} was stopped, and ended with no answer: {cause}.", { who, cause });
    },
    command: ({ stop, state }) => (stop.budget && state === "open" ? `continue ${stop.id}` : `answer ${stop.id} TEXT`),
  },
  "parked-job": {
    title: () => t("Parked job"),
    icon: "debug-pause",
    text: ({ origin, stop, job }) =>
      t("The job {job} of {who} is parked: {cause}. One run a day is let through, and a good one unparks it.", {
        job: quote(job),
        who: sessionLabel(origin && { ...origin, job: undefined }),
        cause: describeStop(stop),
      }),
    command: ({ stop }) => `answer ${stop.id} TEXT`,
  },
  "failed-remedy": {
    title: () => t("Remedy no longer works"),
    icon: "lightbulb",
    text: ({ project, error, remedy }) =>
      t(
        "Your remedy for {error} in {project} no longer works: an agent was told {remedy}, and was stopped on the same error.",
        { error: quote(error), project, remedy: quote(remedy) },
      ),
    command: (_, id) => `remedies --remove ${id}`,
  },
  "named-action": {
    title: () => t("Blocked action"),
    icon: "circle-slash",
    text({ name, count, stoppedByUser }) {
      const facts = { name: quote(excerpt(name, 80)), failures: counted(count, "failure") };
      return stoppedByUser
        ? t("The named action {name} is blocked: you stopped it.", facts)
        : t("The named action {name} is blocked: it has had {failures}.", facts);
    },
    command: ({ stop, name }) => (stop ? `answer ${stop} TEXT` : `reset ${/^\w[\w.-]*$/.test(name) ? name : "NAME"}`),
  },
  "flagged-write": {
    title: () => t("Bad lesson"),
    icon: "warning",
    text({ origin, file, found }) {
      const facts = { found: quote(foundText(found)), file, who: sessionLabel(origin) };
      return origin
        ? t("{found} is something that an agent should not learn. {who} saved it in {file}.", facts)
        : t("{found} is something that an agent should not learn. It was saved in {file}.", facts);
    },
  },
  "dangerous-write": {
    title: () => t("Dangerous write"),
    icon: "error",
    text({ origin, file, found }) {
      const facts = { found: quote(foundText(found)), file, who: sessionLabel(origin) };
      return origin
        ? t("{who} saved something that looks dangerous: {found} in {file}.", facts)
        : t("Something was saved that looks dangerous: {found} in {file}.", facts);
    },
  },
  "refuted-lesson": {
    title: () => t("Refuted lesson"),
    icon: "lightbulb",
    text: ({ file, found, evidence }) =>
      t("{found} in {file} has proved wrong: {evidence}", {
        found: quote(found),
        file,
        evidence: evidenceText(evidence),
      }),
    command: ({ file }) => `lint --fix ${/^[\w./-]+$/.test(file) ? file : "FILE"}`,
  },
  approval: {
    title: () => t("Approval"),
    icon: "git-pull-request",
    text: ({ summary }) =>
      summary
        ? t("A write to a skill or memory waits for your approval: {summary}.", { summary: excerpt(summary, 120) })
        : t("A write to a skill or memory waits for your approval."),
    command: (_, id) => `pending show ${id}`,
  },
  "large-turn": {
    title: () => t("Large turn"),
    icon: "dashboard",
    text({ origin, prompt, calls, tokens }) {
      const facts = {
        who: sessionLabel(origin, prompt),
        calls: amountText("calls", calls),
        tokens: amountText("tokens", tokens),
      };
      return tokens > 0
        ? t("{who} has taken {calls} and {tokens} in one turn. It was not stopped. A budget can limit that.", facts)
        : t("{who} has taken {calls} in one turn. It was not stopped. A budget can limit that.", facts);
    },
  },
  "vendor-limit": {
    title: () => t("Plan used up"),
    icon: "watch",
    text({ agent, window, resetsAt }) {
      const facts = { agent: agentName(agent), reset: momentText(resetsAt) };
      return window
        ? t("{agent} has hit its vendor's limit for the {window}. The reset is on {reset}.", {
            ...facts,
            window: windowName(window),
          })
        : t("{agent} has hit a limit of its vendor's. The reset is on {reset}.", facts);
    },
  },
  "plan-unmeasured": {
    title: () => t("Plan not measured"),
    icon: "info",
    text: ({ origin, canGive }) =>
      canGive
        ? t(
            "Your plan limit could not be measured for {who}: that run gave no figures. Other limits still hold. brake doctor says which runs give them.",
            { who: sessionLabel(origin) },
          )
        : t(
            "Your plan limit cannot be measured for {agent}, which gives no figures of a plan. Other limits still hold.",
            { agent: agentName(origin?.agent ?? "") },
          ),
  },
  "spend-unmeasured": {
    title: () => t("Spending not measured"),
    icon: "warning",
    text: ({ origin }) =>
      t(
        "Your limits in dollars and tokens do not hold for {who}: that run records no usage that we can read. Set a limit in calls or minutes as well.",
        { who: sessionLabel(origin) },
      ),
  },
  "no-price": {
    title: () => t("Estimated price"),
    icon: "info",
    text: ({ model }) =>
      t(
        'The model {model} has no known price, so your limit in dollars counts it by an estimate. To correct that, add it to "prices" in config.json.',
        { model: quote(model) },
      ),
  },
  "project-settings": {
    title: () => t("Project settings"),
    icon: "gear",
    text: ({ folder, problem, hasAccepted }) => {
      if (problem && hasAccepted)
        return t("The settings of {folder} cannot be read, so those that you accepted hold: {problem}.", {
          folder,
          problem,
        });
      if (problem) return t("The settings and rules of {folder} do not apply: {problem}.", { folder, problem });
      return hasAccepted
        ? t(
            "The settings and rules of {folder} have changed. Those that you accepted still hold. To accept the new ones, run brake trust there.",
            { folder },
          )
        : t(
            "The settings and rules of {folder} do not apply: you have not accepted them as they are now. To do so, run brake trust there.",
            { folder },
          );
    },
  },
};
