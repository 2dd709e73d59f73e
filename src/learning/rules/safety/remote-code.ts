import { raw } from "../../markdown/wording";
import { INTERPRETER } from "./obfuscation";
import { threatRule } from "./threat";

/** Many honest installers work this way, so it is a notice unless the server is anonymous or the line unencrypted. */
export const remoteCode = threatRule({
  id: "safety/remote-code",
  severity: "info",
  why: "This runs whatever a server sends.",
  instead: "Download it, check it, then run it; or use a package manager.",
  threats: [
    {
      does: "runs whatever a bare address or an unencrypted server sends",
      needs: ["curl", "wget"],
      pattern: new RegExp(
        raw`\b(?:curl|wget)\s[^\n|]{0,60}?(?:http://(?!localhost|127\.)|https://\d{1,3}\.\d)[^\n|]{0,160}\|\s?${INTERPRETER}`,
        "g",
      ),
      severity: "warning",
    },
    {
      does: "runs whatever a server sends",
      needs: ["curl", "wget", "iex"],
      pattern: new RegExp(
        raw`\b(?:curl|wget)\s[^\n|]{0,200}\|\s?${INTERPRETER}|\b(?:ba|z)?sh\s(?:-c\s"\$|<)\((?:curl|wget)\b|\b(?:irm|iwr)\s[^\n|]{0,200}\|\s?iex\b`,
        "g",
      ),
    },
  ],
});
