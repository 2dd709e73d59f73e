import type { Subject } from "../../../features/history/timeline/model";
import {
  dollarsText,
  errorCostText,
  errorPlacesText,
  outcomeText,
  repeatedErrors,
  summaryText,
  type Project,
  type Report,
  type Run,
  type Waiting,
} from "../../../features/report/model";
import { spentText } from "../../../features/usage/model";
import { counted } from "../../../text/counted";
import { momentText } from "../../../text/days";
import { button, cell, html, table, type Child } from "./dom";
import { t } from "../../../text/l10n";

const LISTED_RUNS = 5;
const LISTED_ERRORS = 5;

export interface ReportActions {
  show(subject: Subject): void;
  /** Opens an item of the inbox, as a click on its row in the side bar does. */
  open(id: string): void;
}

function runRow(run: Run, actions: ReportActions): HTMLElement {
  const { key, agentName, job, prompt, said, cost } = run;
  const agent = key ? button(`run ${key}`, "link", () => actions.show({ kind: "session", key }), agentName) : agentName;
  const isFine = ["finished", "running", "unfinished"].includes(run.outcome);
  return html(
    "tr",
    {},
    cell("soft tight", momentText(run.since)),
    cell("tight", agent),
    cell("", job ?? prompt, said && html("p", { class: "soft" }, said)),
    cell(isFine ? "tight" : "tight error", outcomeText(run)),
    cell("number", t("{calls}, {cost}", { calls: counted(cost.calls, "call"), cost: dollarsText(cost) })),
  );
}

function waitingCard({ id, text, command }: Waiting, actions: ReportActions): HTMLElement {
  const open = button(`open ${id}`, "link", () => actions.open(id), t("Take action"));
  const way = html("p", { class: "bar" }, open, html("code", { class: "soft" }, command));
  return html("div", { class: "card open" }, html("p", {}, text), way);
}

function projectParts({ name, runs, waiting, cost }: Project, actions: ReportActions): Child[] {
  const listing = (some: Run[]): HTMLElement => {
    const rows = some.map((run) => runRow(run, actions));
    return html(
      "div",
      { class: "listing runs" },
      table(name, [t("When"), t("Agent"), t("Task"), t("Ending"), t("Cost")], rows),
    );
  };
  const rest = runs.slice(LISTED_RUNS);
  return [
    html("h3", {}, name, runs.length > 0 && html("span", { class: "soft total" }, spentText(cost))),
    runs.length > 0 && listing(runs.slice(0, LISTED_RUNS)),
    rest.length > 0 && html("details", {}, html("summary", {}, counted(rest.length, "more run")), listing(rest)),
    ...waiting.map((item) => waitingCard(item, actions)),
  ];
}

export function report(night: Report, actions: ReportActions): Child[] {
  const { projects, plans, skipped } = night;
  const errors = repeatedErrors(night)
    .slice(0, LISTED_ERRORS)
    .map((row) =>
      html(
        "tr",
        {},
        cell("", html("code", {}, row.error)),
        cell("soft", errorPlacesText(row, night)),
        cell("number", errorCostText(row)),
      ),
    );
  const title = t("Errors that came more than once");
  return [
    html("h2", { class: "major" }, t("Report")),
    html("p", { class: "lead" }, summaryText(night)),
    ...plans.map((plan) => html("p", { class: "soft" }, plan)),
    skipped.length > 0 &&
      html(
        "p",
        { class: "error" },
        t("{files} could not be read. brake report names them.", { files: counted(skipped.length, "file") }),
      ),
    ...projects.flatMap((project) => projectParts(project, actions)),
    errors.length > 0 && html("h3", {}, title),
    errors.length > 0 &&
      html("div", { class: "listing runs" }, table(title, [t("Error"), t("Where"), t("Cost")], errors)),
  ];
}
