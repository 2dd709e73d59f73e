import * as vscode from "vscode";
import { SCOPES, type Budget, type Scope } from "../../brake/budget/limits";
import { UNITS, type Unit } from "../../brake/budget/spend";
import { budgetSummary } from "../../features/setup/check-budget";
import { limitProblem, saveBudget } from "../../features/setup/save-budget";
import { evidenceText, type Proposal } from "../../features/usage/propose";
import { amountText } from "../../text/figures";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";

interface Choice extends vscode.QuickPickItem {
  scope: Scope;
  unit: Unit;
  limit: number | undefined;
}

/** With no budget yet: one limit that every agent has, and one on the day's bill. */
function isAdvised({ scope, unit }: Proposal, proposed: Proposal[]): boolean {
  const hasDollars = proposed.some((other) => other.scope === "day" && other.unit === "dollars");
  return scope === "turn" ? unit === "calls" : scope === "day" && unit === (hasDollars ? "dollars" : "tokens");
}

function choicesOf(budget: Budget, proposed: Proposal[]): Choice[] {
  const isFirst = Object.keys(budget).length === 0;
  return SCOPES.flatMap((scope) =>
    UNITS.map((unit): Choice => {
      const current = budget[scope]?.[unit];
      const proposal = proposed.find((one) => one.scope === scope && one.unit === unit);
      const limit = current ?? proposal?.limit;
      const label = `${limit === undefined ? `… ${unit}` : amountText(unit, limit)} a ${scope}`;
      const advice = proposal ? evidenceText(proposal) : "too little history to propose one";
      const picked = isFirst ? proposal && isAdvised(proposal, proposed) : current !== undefined;
      return { scope, unit, limit, label, picked, description: current === undefined ? advice : "your limit now" };
    }),
  );
}

function numberIn(text: string): number {
  return Number(text.replace(/^\s*\$|,(?=\d{3}\b)/g, ""));
}

/** Proposes limits from the user's own history, and saves those that they keep. */
export async function setBudget(brake: Brake): Promise<void> {
  const choices = brake.longWork.run("proposeLimits").then((proposed) => choicesOf(brake.home.config.budget, proposed));
  const picked = await vscode.window.showQuickPick(choices, {
    title: "Set Budget",
    placeHolder: "Tick the limits that you want. You can change each number next.",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!picked) return;
  const budget: Budget = {};
  for (const [index, { scope, unit, limit }] of picked.entries()) {
    const typed = await vscode.window.showInputBox({
      title: `Set Budget (${index + 1} of ${picked.length})`,
      prompt: `Stop an agent at how many ${unit} in a ${scope}?`,
      value: limit?.toLocaleString("en", { maximumFractionDigits: 4 }),
      ignoreFocusOut: true,
      validateInput: (text) => limitProblem(unit, numberIn(text)),
    });
    if (typed === undefined) return;
    budget[scope] = { ...budget[scope], [unit]: numberIn(typed) };
  }
  saveBudget(brake.home, budget);
  await brake.update();
  notify("info", picked.length > 0 ? `The budget is now ${budgetSummary(brake.home)}.` : "No budget is set.");
}
