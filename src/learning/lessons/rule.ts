import type { RuleId } from "../catalogue";
import type { Span } from "../text/lines";
import type { Sentence } from "./sentence";

export interface LessonRule {
  id: RuleId;
  /** A cheap test: outside memories and dated sections, the rule finds nothing in a block that does not match this. */
  cue: RegExp;
  /** The part of the sentence to underline, if it is such a lesson. */
  find(sentence: Sentence): Span | undefined;
}
