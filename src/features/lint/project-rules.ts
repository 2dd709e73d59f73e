import { dirname } from "node:path";
import type { Blacklist } from "../../learning/blacklist/blacklist";
import { parseBlacklist } from "../../learning/blacklist/parse";
import { withAddedRules, withProject } from "../../learning/blacklist/project";
import type { Home } from "../../store/settings/home";
import { projectOf, type Project } from "../../store/settings/project";

/** Finds the rules for a file: the user's, with those of the project that it lies in. */
export class ProjectRules {
  /** A project's added rules count even before the user has accepted them, as in CI, where nobody could. */
  addsUnaccepted = false;
  /** Why a project's rules were left out. */
  readonly problems = new Set<string>();
  private readonly projects = new Map<string, Project | undefined>();
  private readonly parsed = new Map<string, Blacklist | undefined>();

  constructor(private readonly home: Home) {}

  forFile(base: Blacklist, file: string): Blacklist {
    const folder = dirname(file);
    if (!this.projects.has(folder)) this.projects.set(folder, projectOf(this.home, folder));
    return this.forProject(base, this.projects.get(folder));
  }

  forProject(base: Blacklist, project: Project | undefined): Blacklist {
    if (!project || !(project.trusted || this.addsUnaccepted)) return base;
    const { folder, texts, problem, trusted } = project;
    if (!this.parsed.has(folder)) this.parsed.set(folder, parseBlacklist(texts.blacklist ?? "").blacklist);
    const own = this.parsed.get(folder);
    if (own && !problem) return (trusted ? withProject : withAddedRules)(base, own);
    this.problems.add(`the rules of ${folder} were not applied: ${problem ?? "its blacklist.yaml has an error"}`);
    return base;
  }
}
