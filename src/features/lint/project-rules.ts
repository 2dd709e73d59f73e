import { dirname } from "node:path";
import type { Blacklist } from "../../learning/blacklist/blacklist";
import { parseBlacklist } from "../../learning/blacklist/parse";
import { withProject, withTightening } from "../../learning/blacklist/project";
import type { Home } from "../../store/settings/home";
import { projectsOf, type Project } from "../../store/settings/project";
import { ruleChanges } from "./project-changes";
import { t } from "../../text/l10n";

/** Finds the rules for a file: the user's, with those of the projects that it lies in. */
export class ProjectRules {
  /** What a project's rules only tighten counts even before the user has accepted it, as in CI, where nobody could. */
  addsUnaccepted = false;
  /** Why a project's rules were left out. */
  readonly problems = new Set<string>();
  private readonly projects = new Map<string, Project[]>();
  private readonly parsed = new Map<string, Blacklist | undefined>();

  constructor(private readonly home: Home) {}

  forFile(base: Blacklist, file: string): Blacklist {
    const folder = dirname(file);
    if (!this.projects.has(folder)) this.projects.set(folder, projectsOf(this.home, folder));
    return this.forProjects(base, this.projects.get(folder));
  }

  forProjects(base: Blacklist, projects: Project[] = []): Blacklist {
    let rules = base;
    for (const { folder, texts, accepted, trusted, problem } of projects) {
      const held = accepted && this.parse(folder, accepted.blacklist);
      if (held) rules = withProject(rules, held);
      if (trusted || !this.addsUnaccepted) continue;
      if (problem) this.problems.add(t("the rules of {folder} were not applied: {problem}", { folder, problem }));
      const current = this.parse(folder, texts.blacklist);
      const isNew = ({ id }: { id: string }): boolean => !held?.rules.some((rule) => rule.id === id);
      if (current) rules = withTightening(rules, { ...current, rules: current.rules.filter(isNew) });
      const had = held ?? this.parse(folder);
      if (current && had && ruleChanges(had, current).some(({ direction }) => direction === "loosens"))
        this.problems.add(
          t(
            "the exceptions and lower levels in the rules of {folder} are left out until you accept them with brake trust",
            { folder },
          ),
        );
    }
    return rules;
  }

  private parse(folder: string, text = ""): Blacklist | undefined {
    if (!this.parsed.has(text)) this.parsed.set(text, parseBlacklist(text).blacklist);
    const blacklist = this.parsed.get(text);
    if (!blacklist)
      this.problems.add(t("the rules of {folder} were not applied: its blacklist.yaml has an error", { folder }));
    return blacklist;
  }
}
