import * as vscode from "vscode";
import { approvals } from "../../agents";
import { SWITCH_NAMES } from "../../agents/learning/approvals";
import { counted } from "../../text/counted";
import type { Review } from "../../features/approvals/review";
import { originOf } from "../../features/skills/wording";
import type { Brake } from "../editor/brake";
import { runBrake } from "../editor/run-brake";
import { notify } from "../editor/messages";
import { withoutIcons } from "../editor/text";
import type { ApprovalsView } from "./approvals-view";
import { ProposalFiles } from "./proposal-files";

interface Decided {
  ok: boolean;
  error?: string;
  file?: string;
  warnings: string[];
}

const LABELS = {
  memory: "Approve memory writes",
  skills: "Approve skill writes",
  scan: "Hermes' own scan of skill writes",
};

function tellRefusal(review: Review, why: string): void {
  notify("warning", why, { "Copy Hermes' Command": () => vscode.env.clipboard.writeText(review.hermesCommand) });
}

/** Reviewing, approving and rejecting what Hermes has staged. */
export class Approvals implements vscode.Disposable {
  private readonly files = new ProposalFiles();

  /** `approved` is told of each file that an approval has written. */
  constructor(
    private readonly brake: Brake,
    private readonly view: ApprovalsView,
    private readonly approved: (file: string) => void,
  ) {}

  async review(given: unknown): Promise<void> {
    for (const { id } of await this.chosen("Review", [given])) {
      const review = await runBrake<Review>(this.brake, ["pending", "show", "--", id]);
      if (review.proposal)
        await this.files.showDiff(
          review,
          `${review.subsystem} ${review.action}, from the ${originOf(review)} (editable)`,
        );
      else await vscode.window.showTextDocument(vscode.Uri.file(review.record));
      if (review.refusal) tellRefusal(review, `This cannot be approved as it stands: ${review.refusal}.`);
    }
  }

  async approve(args: unknown[]): Promise<void> {
    const chosen = await this.chosen("Approve", args);
    for (const review of chosen) {
      const { digest, edited } = await this.files.shown(review);
      // Among several, each changes what the next one is applied to.
      const seen = digest !== undefined && (chosen.length === 1 || edited !== undefined) ? ["--expect", digest] : [];
      const options = [...seen, ...(edited === undefined ? [] : ["--edited", "-"])];
      const [result] = await runBrake<Decided[]>(
        this.brake,
        ["pending", "approve", ...options, "--", review.id],
        edited,
      );
      if (!result?.ok) tellRefusal(review, result?.error ?? "It was not approved.");
      else await this.files.close(review.id);
      if (result?.file) this.approved(result.file);
      for (const warning of result?.warnings ?? []) notify("warning", warning);
    }
    await this.view.refresh();
  }

  async reject(args: unknown[]): Promise<void> {
    const ids = (await this.chosen("Reject", args)).map(({ id }) => id);
    if (ids.length > 0) await runBrake(this.brake, ["pending", "reject", "--", ...ids]);
    for (const id of ids) await this.files.close(id);
    await this.view.refresh();
  }

  dispose(): void {
    this.files.dispose();
  }

  /** A command comes from a row with the rows selected, from the diff's title bar, or from the palette. */
  private async chosen(verb: string, [first, selection]: unknown[]): Promise<Review[]> {
    const { reviews } = this.view;
    const given = (Array.isArray(selection) ? selection : [first]) as (Partial<Review> | undefined)[];
    const ids = given.map((one) => ProposalFiles.idOf(one) ?? one?.id).filter(Boolean);
    if (ids.length > 0) return reviews.filter(({ id }) => ids.includes(id));
    if (reviews.length === 0) notify("info", "Hermes has no writes waiting for approval.");
    const items = reviews.map((review) => ({
      review,
      label: withoutIcons(review.summary || review.id),
      description: withoutIcons(`${originOf(review)} · ${counted(review.findings.length, "finding")}`),
    }));
    const picked =
      items.length === 0
        ? []
        : await vscode.window.showQuickPick(items, { title: `${verb} which writes?`, canPickMany: true });
    return (picked ?? []).map(({ review }) => review);
  }
}

export async function chooseSwitches({ home }: Brake): Promise<void> {
  const now = approvals().switches(home);
  const items = SWITCH_NAMES.map((name) => ({
    name,
    label: LABELS[name],
    description: approvals().settingOf(name),
    picked: now[name],
  }));
  const options = {
    title: "Hermes' Approval Settings",
    placeHolder: "Approval is worth its trouble for the first week or two",
    canPickMany: true,
  } as const;
  const picked = await vscode.window.showQuickPick(items, options);
  if (picked)
    approvals().setSwitches(home, Object.fromEntries(items.map((item) => [item.name, picked.includes(item)])));
}
