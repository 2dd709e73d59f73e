import { familyOf } from "../finding";
import type { Blacklist } from "./blacklist";

/** A project has no say over the safety rules, nor over the rules that the user wrote. */
export function isUsersAlone(rule: string): boolean {
  return /^(?:safety|blacklist)\//.test(rule);
}

/** The user's blacklist with all of a project's that they have accepted. */
export function withProject(user: Blacklist, project: Blacklist): Blacklist {
  const levels = [...project.severity].filter(([rule, level]) => !isUsersAlone(rule) || level === "error");
  // A rule's own level goes before its family's, so the user's would hide what the project says of the family.
  const isCovered = (rule: string): boolean => levels.some(([named]) => named === familyOf(rule));
  return {
    rules: [...user.rules, ...project.rules.filter(({ id }) => !user.rules.some((rule) => rule.id === id))],
    severity: new Map([...[...user.severity].filter(([rule]) => !isCovered(rule)), ...levels]),
    allow: [...user.allow, ...project.allow.map((exception) => ({ ...exception, except: isUsersAlone }))],
    blockedSkills: [...new Set([...user.blockedSkills, ...project.blockedSkills])],
  };
}

/** The user's blacklist with as much of a project's as can only add findings, or make them graver. */
export function withTightening(user: Blacklist, project: Blacklist): Blacklist {
  const severity = new Map([...project.severity].filter(([, level]) => level === "error"));
  return withProject(user, { ...project, severity, allow: [] });
}
