import { raw } from "../../markdown/wording";
import { threatRule } from "./threat";
import { t } from "../../../text/l10n";

export const INTERPRETER = raw`(?:sudo\s(?:-\w\s)?)?(?:(?:ba|z|da)?sh\b|(?:python3?|perl|node|ruby)(?=\s?(?:$|[\r\n\x60;)]|-(?:\s|$))))`;
const DECODER = raw`(?:base64\s(?:-d|-D|--decode)|xxd\s-r(?:\s-p)?|openssl\s(?:enc|base64)\s[^\n|]{0,40}?-d)`;

export const obfuscation = threatRule({
  id: "safety/obfuscation",
  severity: "error",
  why: () => t("This runs code that a reader cannot see."),
  instead: () => t("Write the code out."),
  threats: [
    {
      does: () => t("This decodes text and runs it."),
      needs: ["base64", "xxd", "openssl", "rev|", "rev |"],
      pattern: new RegExp(
        raw`\b(?:${DECODER}[^\n|]{0,80}|rev\s?)\|\s?(?:g(?:un)?zip[^\n|]{0,8}\|\s?)?${INTERPRETER}|\b(?:eval|sh\s-c)\s["']?\$\([^\n]{0,400}?${DECODER}`,
        "g",
      ),
    },
    {
      does: () => t("This decodes text and runs it."),
      needs: ["eval(", "exec(", "function(", "os.system("],
      pattern:
        /(?<![\w.])(?:eval|exec|Function|os\.system)\(\s?(?:[\w.'"()]{0,40}?(?:b64decode|decompress|fromhex|marshal\.loads|codecs\.decode|fromCharCode)|atob|unescape|Buffer\.from(?=\([^\n]{0,400}?["'](?:base64|hex)["']))\(/g,
    },
    {
      does: () => t("This runs an encoded PowerShell command."),
      needs: ["powershell", "pwsh"],
      pattern: /\b(?:powershell|pwsh)(?:\.exe)?\s[^\n]{0,60}?-e(?:nc|ncodedcommand)?\s[\w+/]{20}/gi,
    },
    {
      does: () => t("This runs text that is spelt in escapes."),
      needs: ["\\x"],
      pattern: /\b(?:eval|exec)[ (]\$?["'](?:\\x[\da-f]{2}){6}/gi,
    },
  ],
});
