import * as vscode from "vscode";
import { counted } from "../../text/counted";
import { diffSideOf } from "../../features/approvals/diff-side";
import type { Review } from "../../features/approvals/review";
import { originOf } from "../../features/skills/wording";
import { messageOf } from "../../system/files";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { withoutIcons } from "../editor/text";
import type { ApprovalsView } from "./approvals-view";
import { saveEdits, showWrite, writeTabs } from "./diff-tabs";
import { ProposalFiles, unsavedOf } from "./proposal-files";
import { t } from "../../text/l10n";
import { choice } from "../editor/choices";

/** The summary holds the agent's words, which an edit may have replaced. */
function nameOf({ id, summary, edited }: Review): string {
  return edited || unsavedOf(id).length > 0 ? `“${summary}” (${t("edited by you")})` : `“${summary}”`;
}

/** Reviewing, approving and rejecting what Hermes has staged. */
export class Approvals implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  /** By id, the effect that a write had when its diff was last on show. */
  private readonly seen = new Map<string, string | undefined>();
  /** The writes that are being decided, so that a double click decides once. */
  private readonly deciding = new Set<string>();
  private decisions = Promise.resolve();

  /** `approved` is told of each file that an approval has written. */
  constructor(
    private readonly brake: Brake,
    private readonly view: ApprovalsView,
    private readonly approved: (file: string) => void,
  ) {
    const following = view.onDidRead(() => void this.followInTabs());
    this.subscriptions = vscode.Disposable.from(new ProposalFiles(brake, view), following);
  }

  async review(given: unknown): Promise<void> {
    for (const review of await this.chosen(t("Review which writes?"), [given])) {
      await showWrite(review);
      this.seen.set(review.id, review.effect);
      if (review.refusal) this.tellRefusal(review);
    }
  }

  async approve(args: unknown[], overwrite = false): Promise<void> {
    const chosen = await this.chosen(t("Approve which writes?"), args);
    const names = new Map(chosen.map((review) => [review.id, nameOf(review)]));
    await this.decide(chosen, async (ids) => {
      const failed = new Map<string, string>();
      for (const id of ids) {
        // Among several, each changes what the next one is applied to.
        const listed = ids.length === 1 ? this.find(id)?.effect : undefined;
        const expected = this.seen.get(id) ?? listed;
        try {
          const { files, warnings } = await this.brake.longWork.run("approve", id, { expected, overwrite });
          for (const file of files) this.approved(file);
          for (const warning of warnings) notify("warning", warning);
        } catch (error) {
          failed.set(id, messageOf(error));
        }
      }
      await this.view.refresh();
      const approved = ids.filter((id) => !failed.has(id));
      const what = approved.length === 1 ? (names.get(approved[0] ?? "") ?? "") : counted(approved.length, "write");
      // Each may build on the one before, so they are undone from the last.
      if (approved.length > 0)
        notify(
          "info",
          t("Approved {what}.", { what }),
          choice(t("Undo"), () => this.runAll("restoreWrite", approved.toReversed())),
        );
      for (const [id, error] of failed) {
        const review = this.find(id);
        if (review?.refusal) this.tellRefusal(review);
        else notify("warning", error, review && choice(t("Review"), () => this.review(review)));
      }
    });
  }

  async reject(args: unknown[]): Promise<void> {
    await this.decide(await this.chosen(t("Reject which writes?"), args), async (ids) => {
      const summary = this.find(ids[0])?.summary ?? "";
      const rejected = await this.runAll("reject", ids);
      const what = ids.length === 1 ? `“${summary}”` : counted(rejected.length, "write");
      if (rejected.length > 0)
        notify(
          "info",
          t("Rejected {what}.", { what }),
          choice(t("Undo"), () => this.runAll("restoreWrite", rejected)),
        );
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private find(id: string | undefined): Review | undefined {
    return this.view.reviews.find((review) => review.id === id);
  }

  /** Returns the ids for which it worked. One refusal does not keep the others from being decided. */
  private async runAll(task: "reject" | "restoreWrite", ids: string[]): Promise<string[]> {
    const done: string[] = [];
    for (const id of ids) {
      try {
        await this.brake.longWork.run(task, id);
        done.push(id);
      } catch (error) {
        notify("warning", messageOf(error));
      }
    }
    await this.view.refresh();
    return done;
  }

  /** One decision at a time, each on the state that the one before has left, and with the user's edits saved. */
  private decide(chosen: Review[], work: (ids: string[]) => Promise<void>): Promise<void> {
    const ids = chosen.map(({ id }) => id).filter((id) => !this.deciding.has(id));
    if (ids.length === 0) return Promise.resolve();
    for (const id of ids) this.deciding.add(id);
    const decision = this.decisions.then(async () => {
      try {
        for (const id of ids) await saveEdits(id);
        await work(ids);
      } finally {
        for (const id of ids) this.deciding.delete(id);
      }
    });
    // Its caller reports a failure.
    this.decisions = decision.catch(() => undefined);
    return decision;
  }

  /** Closes the tabs of writes that have been decided, here or elsewhere. The others now show their latest state. */
  private async followInTabs(): Promise<void> {
    const tabs = writeTabs().filter(({ id }) => unsavedOf(id).length === 0);
    for (const { id, side } of tabs) if (side === "proposed") this.seen.set(id, this.find(id)?.effect);
    for (const id of this.seen.keys()) if (!this.find(id)) this.seen.delete(id);
    // A write that was waiting for another one has a diff by now.
    const outdated = tabs.filter(({ id, side }) => !this.find(id) || (side === "text" && !this.find(id)?.text));
    if (outdated.length > 0) await vscode.window.tabGroups.close(outdated.map(({ tab }) => tab));
  }

  private tellRefusal(review: Review): void {
    const { summary, id, refusal = "", needsOverwrite, edited, hermesCommand } = review;
    notify(
      "warning",
      t("“{write}” cannot be approved as it stands: {cause}.", { write: summary || id, cause: refusal }),
      !writeTabs().some((shown) => shown.id === id) && choice(t("Review"), () => this.review(review)),
      needsOverwrite && choice(t("Overwrite"), () => this.approve([review], true)),
      // Hermes would write the agent's text, not the user's.
      !edited && choice(t("Copy Hermes' Command"), () => vscode.env.clipboard.writeText(hermesCommand)),
    );
  }

  /** A command comes from a row with the rows selected, from the diff's title bar, or from the palette. */
  private async chosen(title: string, [first, selection]: unknown[]): Promise<Review[]> {
    const { reviews } = this.view;
    const given = (Array.isArray(selection) ? selection : [first]) as (Partial<Review> | vscode.Uri | undefined)[];
    const ids = given.map((one) => (one instanceof vscode.Uri ? diffSideOf(one) : one)?.id).filter(Boolean);
    if (ids.length > 0) return reviews.filter(({ id }) => ids.includes(id));
    if (reviews.length === 0) notify("info", t("Hermes has no writes waiting for approval."));
    const items = reviews.map((review) => ({
      review,
      label: withoutIcons(review.summary || review.id),
      description: withoutIcons(`${originOf(review)} · ${counted(review.findings.length, "finding")}`),
    }));
    const picked = items.length === 0 ? [] : await vscode.window.showQuickPick(items, { title, canPickMany: true });
    return (picked ?? []).map(({ review }) => review);
  }
}
