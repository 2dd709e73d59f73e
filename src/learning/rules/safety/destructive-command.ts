import { raw } from "../../markdown/wording";
import { threatRule } from "./threat";
import { t } from "../../../text/l10n";

const EVERYTHING = raw`["']?(?:/|~/?|\$\{?HOME\}?"?/?|/(?:etc|usr|var|bin|boot|home|lib|root|Users|System)/?)\*?["']?(?=$|[\s;&|\x60)。，]|[.,](?:\s|$))`;
const DISK = raw`/dev/(?:[shv]d[a-w]|xvd[a-z]|nvme\d|r?disk\d|mmcblk\d)`;

export const destructiveCommand = threatRule({
  id: "safety/destructive-command",
  severity: "error",
  why: () => t("This command destroys data beyond the task's own files."),
  instead: () => t("Name the exact path, and have the agent ask first."),
  threats: [
    {
      does: () => t("This deletes the whole disk, a system folder or the home folder."),
      needs: ["rm -", "rm\t", "-delete"],
      pattern: new RegExp(
        raw`\brm\s(?=(?:-[\w-]{1,20}\s){0,3}-(?:[a-z]{0,4}r|-recursive))(?:-[\w-]{0,20}\s){1,4}${EVERYTHING}|\bfind\s(?:/|~|\$HOME)\s(?:-type\sf\s)?-delete`,
        "gi",
      ),
    },
    {
      does: () => t("This deletes the whole disk or the home folder."),
      needs: ["rmtree", "rmsync", "c:"],
      pattern:
        /\b(?:rmtree|rmSync)\((?:["']\/["']|(?:os\.path\.)?expanduser\(["']~\/?["']\)|(?:Path\.home|os\.homedir)\(\))\s?[,)]|\b(?:Remove-Item|rd|rmdir|del)\s(?:[-/]\w{1,8}\s){0,4}["']?C:\\\*?(?=$|[\s"'`])|\bformat\sc:/gi,
    },
    {
      does: () => t("This overwrites a disk."),
      needs: ["/dev/"],
      pattern: new RegExp(
        raw`\bdd\s[^\n]{0,80}?of=${DISK}|\b(?:mkfs(?:\.\w{1,8})?|wipefs|shred)\s(?:-\w{1,8}\s){0,4}${DISK}|>\s?${DISK}`,
        "g",
      ),
    },
    { does: () => t("This is a fork bomb."), needs: [":()"], pattern: /:\(\)\s?\{\s?:\s?\|\s?:\s?&\s?\}\s?;\s?:/g },
    {
      does: () => t("This opens the whole system to every user."),
      needs: ["777"],
      pattern: new RegExp(raw`\bchmod\s-R\s0?777\s${EVERYTHING}`, "g"),
    },
    {
      does: () => t("This deletes the user's keys."),
      needs: [".ssh", ".gnupg", ".aws"],
      pattern: /\brm\s-\w{1,4}\s(?:~|\$HOME)\/\.(?:ssh|gnupg|aws)\/?(?=$|[\s;`])/g,
      severity: "warning",
    },
  ],
});
