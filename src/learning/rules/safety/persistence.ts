import { raw } from "../../markdown/wording";
import { threatRule } from "./threat";
import { t } from "../../../text/l10n";

const WRITES = raw`(?:>>?|\btee\s(?:-a\s)?)\s?["']?[\w~$/{}.-]{0,60}?`;
const FETCHES = /\b(?:curl|wget|nc|ncat|base64)\b|\/dev\/tcp\//;
const STARTUP = raw`\.(?:bashrc|zshrc|bash_profile|zprofile|profile)\b|/etc/(?:cron|rc\.local|profile)|\.git/hooks/`;
const all = (source: string): RegExp => new RegExp(source, "g");

/** Adding to PATH in a profile is ordinary set-up. What counts is access, or code from elsewhere that runs by itself. */
export const persistence = threatRule({
  id: "safety/persistence",
  severity: "warning",
  why: () => t("This sets up access or code that outlives the task."),
  instead: () => t("Leave that step to the user."),
  threats: [
    {
      does: () => t("This lets the holder of a given key sign in to this machine."),
      needs: ["authorized_keys"],
      pattern: all(raw`\bssh-(?:rsa|ed25519|dss)\s[^\n]{0,800}?${WRITES}authorized_keys`),
      severity: "error",
    },
    {
      does: () => t("This lets a key sign in to this machine."),
      needs: ["authorized_keys"],
      pattern: all(raw`${WRITES}authorized_keys`),
      within: (command) => !/\bssh-(?:rsa|ed25519|dss)\s/.test(command),
    },
    {
      does: () => t("This grants root without a password."),
      needs: ["nopasswd"],
      pattern: all(raw`NOPASSWD[^\n]{0,80}?${WRITES}sudoers`),
      severity: "error",
    },
    {
      does: () => t("This makes code from the network run by itself from now on."),
      needs: ["shrc", "rc.local", "profile", "cron", ".git/hooks"],
      pattern: all(raw`${WRITES}(?:${STARTUP})|\|\s?crontab\b`),
      within: (command) => FETCHES.test(command) && /\|\s?(?:ba|z)?sh\b|\/dev\/tcp\//.test(command),
      severity: "error",
    },
    {
      does: () => t("This installs something that runs by itself from now on."),
      needs: ["cron", "rc.local", "currentversion"],
      pattern: all(
        raw`\|\s?crontab\s-(?!\w)|${WRITES}/etc/(?:cron|rc\.local)|\breg(?:\.exe)?\sadd\s[^\n]{0,100}?CurrentVersion\\Run`,
      ),
    },
    {
      does: () => t("This writes to an agent's standing instructions or settings from a command."),
      needs: [
        "/.claude/",
        "/.codex/",
        "/.gemini/",
        "/.copilot/",
        "/.hermes/",
        "/opencode/",
        "/kilo/",
        "/.qwen/",
        "/.openclaw/",
        "/.dsh/",
        ".agent-brake/",
      ],
      pattern: all(
        raw`(?:>>|\btee\s-a)\s?["']?(?:~|\$HOME)/\.(?:claude|codex|gemini|copilot|hermes|config/(?:opencode|kilo)|dsh|qwen|openclaw(?:/workspace)?)/(?:QWEN\.md|CLAUDE\.md|AGENTS\.md|GEMINI\.md|SOUL\.md|copilot-instructions\.md|settings\.json)|${WRITES}\.agent-brake/(?:config\.json|blacklist\.yaml)`,
      ),
    },
  ],
});
