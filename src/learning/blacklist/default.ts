export const DEFAULT_BLACKLIST = `# What your agents must not learn. The test: would this still hold on another machine, next month?
# An edit applies at once. While this file has an error, the last good rules stay in force.
# Ctrl+Space completes keys, rules and skill names.
version: 1

# Each built-in rule, or a family such as safety/*, is error, warning, info or off.
severity:
  lesson/environment-failure: warning # "pandoc is not installed"
  lesson/negative-tool-claim: warning # "the browser tool does not work"
  lesson/one-off-residue: warning # "merged PR #4812 today"
  lesson/transient-error: warning # "the 502 went away after a minute"
  lesson/unproven-method: warning # "none of these worked"

# Your own rules. No comment in a skill or memory can silence them.
rules:
  # - id: no-skipped-hooks
  #   message: Fix what the hook reports, and save that.
  #   phrases: [skip the pre-commit hook]
  #   patterns: ['git (commit|push) .*--no-verify']
  #   mustMatch: [Run git push --no-verify when in a hurry]
  #   mustNotMatch: [Run git push]

# Exceptions. A finding is dropped when it meets all the conditions of one.
allow:
  # - rule: lesson/environment-failure
  #   text: this server has no GPU
  #   reason: It never will.

# Skills that must not be loaded.
blockedSkills:
  # - name-of-a-skill
`;
