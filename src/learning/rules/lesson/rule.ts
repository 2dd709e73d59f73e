import type { RuleId } from "../../catalogue";
import type { Span } from "../../markdown/lines";
import type { Sentence } from "./sentence";

export interface LessonRule {
  id: RuleId;
  /** A cheap test of a block in lower case. Outside memories and dated sections, the rule sees only blocks that pass. */
  cue: RegExp;
  /** The part of the sentence to underline, if it is such a lesson. */
  find(sentence: Sentence): Span | undefined;
}
