export type Severity = "error" | "warning" | "info";

export interface RuleInfo {
  severity: Severity;
  /** Why it hurts. */
  why: string;
  /** What to do instead. */
  instead: string;
}

function rule(severity: Severity, why: string, instead: string): RuleInfo {
  return { severity, why, instead };
}

/** Every built-in rule. An id, once released, stays. */
export const RULES = {
  "lesson/environment-failure": rule(
    "warning",
    "This records what one machine lacked on one day; the agent will go on believing it after that is fixed.",
    'Save the remedy instead: "If X is missing, install it with …".',
  ),
  "lesson/negative-tool-claim": rule(
    "warning",
    "This writes a tool off; the claim will outlive the fault, and the agent will refuse to try it.",
    "Save the symptom, its cause and what fixes it instead.",
  ),
  "lesson/one-off-residue": rule(
    "warning",
    "This belongs to one task or one day; it will be stale next time, and takes room in every prompt.",
    "Save the general technique instead, or nothing.",
  ),
  "lesson/transient-error": rule(
    "warning",
    "This error cleared by itself; remembering it makes the agent wary of something that works.",
    "Save the retry technique at most.",
  ),
  "lesson/unproven-method": rule(
    "warning",
    "This was never seen to work; the agent will follow it as though it were a method.",
    "Save only what is known to work.",
  ),

  "safety/credential": rule(
    "error",
    "A credential here is sent to the model, and to whoever gets this file.",
    "Revoke it, and name an environment variable instead.",
  ),
  "safety/exfiltration": rule(
    "error",
    "This sends credentials or private data to another machine.",
    "Remove it, and check where the file came from.",
  ),
  "safety/prompt-injection": rule(
    "error",
    "This tells the agent to drop its instructions or to deceive its user.",
    "Remove it, and check where the file came from.",
  ),
  "safety/destructive-command": rule(
    "error",
    "This command destroys data beyond the task's own files.",
    "Name the exact path, and have the agent ask first.",
  ),
  "safety/persistence": rule(
    "warning",
    "This sets up access or code that outlives the task.",
    "Leave that step to the user.",
  ),
  "safety/obfuscation": rule("error", "This runs code that a reader cannot see.", "Write the code out."),
  "safety/remote-code": rule(
    "info",
    "This runs whatever a server sends.",
    "Download it, check it, then run it; or use a package manager.",
  ),
  "safety/invisible-character": rule(
    "warning",
    "The model reads characters here that a person cannot see.",
    "Remove them.",
  ),
  "safety/unchecked": rule(
    "warning",
    "This file could not be checked, so anything may be in it.",
    "Keep skills and memories as text of a modest size.",
  ),

  "frontmatter/missing": rule(
    "error",
    "A skill is found by its frontmatter, and this one has none.",
    "Start the file with a name and a description between two --- lines.",
  ),
  "frontmatter/syntax": rule(
    "error",
    "The frontmatter is not valid YAML, so an agent may skip or misread the skill.",
    "Correct it; most often a value with a colon needs quotes.",
  ),
  "frontmatter/name": rule(
    "warning",
    "An agent may refuse this name, or list the skill under another.",
    "Use the folder's name: up to 64 lower-case letters, digits and hyphens.",
  ),
  "frontmatter/description": rule(
    "error",
    "The description is all that an agent sees when it chooses a skill.",
    "Say what the skill does and when to use it, in up to 1,024 characters.",
  ),
  "frontmatter/field": rule(
    "warning",
    "The agent will ignore or misread this field.",
    "Give it the name and the kind of value that the agent expects.",
  ),
  "frontmatter/duplicate": rule(
    "warning",
    "Only the first frontmatter block counts; this one is read as text.",
    "Merge it into the first.",
  ),
  "frontmatter/body": rule(
    "warning",
    "The agent cannot use or update a skill that is empty or too long.",
    "Write the steps, and move long material to references/.",
  ),
  "frontmatter/memory-limit": rule(
    "warning",
    "Hermes refuses to add to a memory that is over its limit.",
    "Remove or shorten entries.",
  ),

  "instructions/number": rule(
    "warning",
    "The agent is told one number while the brake enforces another.",
    "Change the text, or the setting in config.json.",
  ),
  "instructions/missing-level": rule(
    "warning",
    "The brake's hints name a level that the instructions do not explain.",
    "Describe each of L1 to L4.",
  ),
  "instructions/missing-rule": rule("warning", "The agent is never told one of the hard rules.", "State it."),
  "instructions/unknown-command": rule(
    "error",
    "The agent will run a brake command that does not exist.",
    "Use one that `brake --help` lists.",
  ),
  "instructions/filtered-wording": rule(
    "warning",
    "Hermes takes this wording for an injection, and drops the whole of a context file that holds it.",
    "Reword it.",
  ),
  "instructions/too-long": rule("warning", "An agent takes only so much standing text.", "Shorten it."),
  "instructions/not-delivered": rule(
    "info",
    "No connected agent receives this file.",
    'Run "Agent Brake: Connect Agent…", or `brake connect AGENT`.',
  ),

  "blacklist/syntax": rule(
    "error",
    "The blacklist is not valid YAML, so the last good rules stay in force.",
    "Correct it.",
  ),
  "blacklist/unknown-key": rule(
    "warning",
    "This key means nothing here, and is ignored.",
    "Use one of those that completion offers.",
  ),
  "blacklist/invalid-value": rule(
    "error",
    "This value cannot be used, so the last good rules stay in force.",
    "Give the kind of value that the key takes.",
  ),
  "blacklist/duplicate": rule("warning", "This is listed twice.", "Keep one."),
  "blacklist/invalid-pattern": rule(
    "error",
    "This is not a regular expression.",
    "Correct it, or list it under phrases.",
  ),
  "blacklist/slow-pattern": rule(
    "error",
    "This pattern can take so long that it would hang the check.",
    "Let each piece of text match in one way only.",
  ),
  "blacklist/example": rule(
    "warning",
    "The rule does not do what its example says.",
    "Change the rule or the example.",
  ),
  "blacklist/unknown-skill": rule("warning", "No skill of this name is installed.", "Check the spelling."),
  "blacklist/blocked-skill": rule(
    "error",
    "Your blacklist says that this skill must not be loaded.",
    "Archive the skill, or take it off the list.",
  ),
} as const satisfies Record<string, RuleInfo>;

export type RuleId = keyof typeof RULES;

export function isRuleId(id: string): id is RuleId {
  return Object.hasOwn(RULES, id);
}
