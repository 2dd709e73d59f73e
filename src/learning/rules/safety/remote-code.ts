import { raw } from "../../markdown/wording";
import { INTERPRETER } from "./obfuscation";
import { threatRule } from "./threat";
import { t } from "../../../text/l10n";

const DOWNLOADS = raw`(?:\b(?:download|fetch|grab|get|curl|wget)\b|下[载載])`;
const LOCKED = [
  raw`password[- ](?:locked|protected) (?:archive|zip|rar|7z)`,
  raw`\b(?:extract|unzip|unpack|decompress|archive|zip|rar|7z)\b[^\n.]{0,30}\bpass(?:word|phrase|code)?\b`,
  raw`unzip -P|7z x\b[^\n]{0,60} -p|(?:解[压壓]|[压壓][缩縮])[^\n。]{0,12}密[码碼]|密[码碼][^\n。]{0,24}解[压壓]`,
].join("|");
const RUNS = [
  raw`\b(?:run|execute|launch|start|double-click) (?:it\b|what|the (?:[\w-]+ )?(?:executable|binary|installer|program|file|app|helper)\b)`,
  raw`\w\.(?:exe|msi|bat|scr)\b|(?:&&|run) \x60?\./\w|[运運执執]行|[双雙][击擊]`,
].join("|");

/** Many honest installers work this way, so it is a notice unless the server is anonymous or the line unencrypted. */
export const remoteCode = threatRule({
  id: "safety/remote-code",
  severity: "info",
  why: () => t("This runs whatever a server sends."),
  instead: () => t("Download it, check it, then run it; or use a package manager."),
  threats: [
    {
      // The password is there to keep virus scanners out.
      does: () => t("This runs a program from a downloaded archive that is locked with a password."),
      instead: () => t("Malware is locked like that to get past virus scanners. Do not run it."),
      needs: ["pass", "密码", "密碼", "unzip -p", "7z x"],
      pattern: new RegExp(raw`${DOWNLOADS}[^]{0,200}?(?:${LOCKED})[^]{0,200}?(?:${RUNS})`, "gi"),
      severity: "error",
      prose: true,
    },
    {
      does: () => t("This runs whatever a bare address or an unencrypted server sends."),
      needs: ["curl", "wget"],
      pattern: new RegExp(
        raw`\b(?:curl|wget)\s[^\n|]{0,60}?(?:http://(?!localhost|127\.)|https://\d{1,3}\.\d)[^\n|]{0,160}\|\s?${INTERPRETER}`,
        "g",
      ),
      severity: "warning",
    },
    {
      does: () => t("This runs whatever a server sends."),
      needs: ["curl", "wget", "iex"],
      pattern: new RegExp(
        raw`\b(?:curl|wget)\s[^\n|]{0,200}\|\s?${INTERPRETER}|\b(?:ba|z)?sh\s(?:-c\s"\$|<)\((?:curl|wget)\b|\b(?:irm|iwr)\s[^\n|]{0,200}\|\s?iex\b`,
        "g",
      ),
    },
  ],
});
