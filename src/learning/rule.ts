import type { Policy } from "../brake/policy";
import type { Blacklist } from "./blacklist/blacklist";
import type { Witness } from "./claims/claim";
import type { Finding, Fix, Severity } from "./finding";
import type { Span } from "./markdown/lines";
import type { Page } from "./markdown/page";
import type { InstructionsLimit, Kind } from "./subject";

/** What the rules may know beyond the text. Each is optional: without it, the checks that need it are left out. */
export interface Surroundings {
  blacklist?: Blacklist;
  witness?: Witness;
  instructions?: {
    policy: Policy;
    /** The ids of the connected agents. */
    connected: readonly string[];
    /** The most characters that each agent takes. */
    limits?: readonly (InstructionsLimit & { agent: string })[];
    /** The file that agents receive, when it is not the one under check. */
    supersededBy?: string;
  };
  installedSkills?: () => readonly string[];
}

export interface RuleInfo {
  /** Once released, it stays. */
  id: string;
  severity: Severity;
  /** Why it hurts. */
  why: () => string;
  /** What to do instead. */
  instead: () => string;
  /** Its findings can change while the text does not. */
  usesMachine?: boolean;
}

/** A place that a rule objects to. The severity and the message are the rule's, unless it gives others. */
export interface Report
  extends Span, Partial<Pick<Finding, "severity" | "message" | "quotes" | "signals" | "evidence" | "parts" | "fix">> {
  /** Where its sentence starts. A sentence gets one finding: the first warning, or else the first notice. */
  sentence?: number;
}

export interface Rule extends RuleInfo {
  /** Without it, every kind of text. */
  appliesTo?: readonly Kind[];
  check(page: Page, surroundings: Surroundings): Iterable<Report>;
  /** Repairs that are worked out only when somebody asks for them, the best first. */
  fixes?(page: Page, found: Finding): Fix[];
}

export function finding({ id, severity, why, instead }: RuleInfo, report: Report): Finding {
  return {
    ...report,
    rule: id,
    severity: report.severity ?? severity,
    message: report.message ?? `${why()} ${instead()}`,
  };
}
