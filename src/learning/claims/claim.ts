import { localDay } from "../../text/days";
import { quote } from "../../text/quote";
import { t } from "../../text/l10n";

/** What a note holds against something. Whether that is a program, a tool or nothing we know, only evidence can say. */
export interface Claim {
  /** `shunned` gives no reason, so it may as well be a rule of the house. */
  says: "missing" | "unset" | "broken" | "shunned";
  /** The words that name what it is about, as they are written. */
  names: string[];
  /** The other words of its clause, which may narrow it to one use. */
  scope: string[];
}

/** A claim as it stands in a file. */
export interface SavedClaim extends Claim {
  /** Finds its sentence again, wherever that moves in the file. */
  mark: string;
  /** It reads as a statement of how things are, so it can be refuted though we never saw the failure behind it. */
  stated: boolean;
  /** Its wording alone is worth a warning. */
  plain: boolean;
}

/** `failed` is all that a new claim rests on. The others refute a claim. */
export type Evidence = { subject: string } & (
  { kind: "failed"; error: string } | { kind: "worked"; at: number } | { kind: "found"; path: string } | { kind: "set" }
);

/** Knows what the sessions and the machine say about a claim. */
export interface Witness {
  (claim: SavedClaim): Evidence | undefined;
  /** False if no failure can lie behind a claim in this text, so that only stated claims are worth finding. */
  knowsFailure?: () => boolean;
}

export function isLack({ says }: Claim): boolean {
  return says === "missing" || says === "unset";
}

export function evidenceText(evidence: Evidence): string {
  const { subject } = evidence;
  switch (evidence.kind) {
    case "failed":
      return t("{subject} failed in this session with {error}, which does not show that it will fail next time.", {
        subject,
        error: quote(evidence.error),
      });
    case "worked":
      return t("{subject} succeeded on {day}, after this was saved.", { subject, day: localDay(evidence.at) });
    case "found":
      return t("{subject} is there now, at {path}.", { subject, path: evidence.path });
    case "set":
      return t("{subject} is set now.", { subject });
  }
}
