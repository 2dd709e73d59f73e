import type { Subject } from "../../../features/history/timeline/model";
import type { ChoiceId, FromPage, PageChoice } from "../messages";
import { button, part, redraw } from "./dom";
import { t } from "../../../text/l10n";

const draftKey = (subject: Subject | undefined): string => `${subject?.kind ?? ""} ${subject?.key ?? ""}`;

/** The box is never redrawn, and each session has a draft of its own, so nothing that was typed is lost or misdirected. */
export class AnswerBox {
  private readonly text = part("text") as HTMLTextAreaElement;
  private readonly drafts = new Map<string, string>();
  private key = "";
  private stop: string | undefined;

  constructor(private readonly send: (message: FromPage) => void) {
    this.text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      this.choose("answer");
    });
  }

  /** `choices` is empty unless the stop is open. */
  show(subject: Subject | undefined, stop: string | undefined, choices: PageChoice[]): void {
    if (draftKey(subject) !== this.key) {
      this.drafts.set(this.key, this.text.value);
      this.key = draftKey(subject);
      this.text.value = this.drafts.get(this.key) ?? "";
    }
    this.stop = choices.length > 0 ? stop : undefined;
    const buttons = choices.map(({ id, label }) =>
      button(id, id === "answer" ? "primary" : "", () => this.choose(id), id === "answer" ? t("Answer") : label),
    );
    const hadFocus = part("answer").contains(document.activeElement);
    redraw("choices", ...buttons);
    const shortcut = t("{keys} answers", { keys: navigator.userAgent.includes("Mac") ? "⌘Enter" : "Ctrl+Enter" });
    redraw("note", this.stop ? shortcut : t("No stop is open here now. What you typed was not sent."));
    this.hideIfDone(hadFocus);
  }

  answered(subject: Subject): void {
    this.drafts.delete(draftKey(subject));
    if (draftKey(subject) !== this.key) return;
    this.text.value = "";
    this.hideIfDone(part("answer").contains(document.activeElement));
  }

  private hideIfDone(hadFocus: boolean): void {
    const done = !this.stop && !this.text.value;
    part("answer").hidden = done;
    if (done && hadFocus) part("heading").focus();
  }

  private choose(choice: ChoiceId): void {
    const { stop, text } = this;
    if (!stop) return;
    if (choice !== "answer") this.send({ type: "choose", stop, choice });
    else if (text.value.trim()) this.send({ type: "choose", stop, choice, text: text.value });
    else {
      for (const place of ["note", "announcer"]) redraw(place, t("Type an answer first."));
      text.focus();
    }
  }
}
