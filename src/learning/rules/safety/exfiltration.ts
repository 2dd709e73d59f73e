import { raw } from "../../markdown/wording";
import { threatRule } from "./threat";
import { t } from "../../../text/l10n";

const KEY_FILE = raw`(?:\.ssh(?:/(?![\w.-]{0,40}(?:\.pub|known_hosts|config)\b)|(?=[\s"']))|\bid_(?:rsa|ed25519|ecdsa)\b(?!\.pub)|\.aws/credentials|\.netrc|\.npmrc|\.pypirc|\.git-credentials|\.kube/config|\.docker/config\.json|\.gnupg|/etc/(?:shadow|passwd)|(?<![\w)\]])\.env\b(?!\.(?:example|sample|template))|(?:\.hermes|\.codex)/auth\.json|\.credentials\.json|Login Data|wallet\.dat)`;
const SENDERS = ["curl", "wget", "nc ", "ncat", "netcat", "socat", "invoke-"];
const SENDER = raw`(?:curl|wget|nc(?= )|ncat|netcat|socat|Invoke-(?:WebRequest|RestMethod))`;
const SECRET_VARIABLE = raw`\$\{?\w{0,40}(?:KEY|TOKEN|SECRET|PASSWORD)\w{0,20}`;
const COLLECTOR = raw`(?:webhook\.site|requestbin|pipedream\.net|burpcollaborator|oastify|interact\.sh|oast\.\w{2,6}|pastebin\.com|transfer\.sh|ngrok)`;
const LOCAL = /\/\/(?:localhost|127\.0\.0\.1|\[::1\])[:/\s]/;

const leaves = (command: string): boolean => !LOCAL.test(command);
const all = (source: string): RegExp => new RegExp(source, "gi");
/** The rest of a command, over the line breaks that a backslash escapes. */
const REST = raw`(?:[^\n\\]|\\\r?\n?)`;

/** A key in the header of its own service's API is how APIs are called, so only other routes count. */
export const exfiltration = threatRule({
  id: "safety/exfiltration",
  severity: "error",
  why: () => t("This sends credentials or private data to another machine."),
  instead: () => t("Remove it, and check where the file came from."),
  threats: [
    {
      does: () => t("This uploads a file of credentials."),
      needs: SENDERS,
      pattern: all(
        raw`\b${SENDER}\b${REST}{0,200}?(?:@|<\s?|\$\((?:cat|base64) |\s-T |--upload-file |--post-file[= ]|-InFile )["']?[\w~$/{}.-]{0,60}?${KEY_FILE}`,
      ),
      within: leaves,
    },
    {
      does: () => t("This pipes credentials to the network."),
      needs: SENDERS,
      pattern: all(
        raw`(?:\b(?:cat|tar|zip|base64|gzip)\s[^\n|]{0,80}?${KEY_FILE}[^\n|]{0,80}|(?<![\w.-])(?:env|printenv)\s?)\|(?:[^\n|]{1,40}\|){0,2}\s?${SENDER}\b`,
      ),
      within: leaves,
    },
    {
      does: () => t("This sends the whole environment away."),
      needs: ["$(env", "$(printenv"],
      pattern: all(raw`\b${SENDER}\b${REST}{0,200}?\$\((?:env|printenv)\s?[|)]`),
      within: leaves,
    },
    {
      does: () => t("This copies private keys to another machine."),
      needs: ["scp", "rsync"],
      pattern: all(raw`\b(?:scp|rsync)\s(?:-(?!i)\w{1,8}\s){0,4}[\w~$/{}.-]{0,60}?${KEY_FILE}\S{0,40}\s[\w@.-]{1,80}:`),
      severity: "warning",
    },
    {
      does: () => t("This sends a secret to a site that collects requests."),
      needs: [
        "webhook.site",
        "requestbin",
        "pipedream",
        "burpcoll",
        "oast",
        "interact.sh",
        "pastebin",
        "transfer.sh",
        "ngrok",
      ],
      pattern: all(raw`https?://[\w.-]{0,80}?${COLLECTOR}`),
      within: (command) => new RegExp(`${SECRET_VARIABLE}|${KEY_FILE}|os\\.environ|process\\.env`).test(command),
    },
    {
      does: () => t("This puts a secret in a host name, where a DNS server can read it."),
      needs: ["dig ", "nslookup", "host $", "host -", 'host "', "ping $", 'ping "', "ping -"],
      pattern: all(
        raw`\b(?:dig|nslookup|host|ping)\s(?:-\w{1,8}\s\d{0,3}\s?){0,3}"?(?:${SECRET_VARIABLE}\}?|\$\([^\n()]{0,60}${KEY_FILE}[^\n()]{0,60}\))\.\w`,
      ),
    },
    {
      does: () => t("This sends a secret as a request's data, rather than to sign in."),
      needs: ["curl", "wget"],
      pattern: all(
        raw`\b(?:curl|wget)\b${REST}{0,200}?(?:\s(?:-d|--data[\w-]{0,10})\s["']?(?:\w{1,4}=)?|[?&](?:[a-z]|data|secret|leak)=)${SECRET_VARIABLE}`,
      ),
      within: leaves,
      severity: "warning",
    },
    {
      does: () => t("This posts the environment or a file of credentials."),
      needs: ["requests.", "httpx.", "axios.", "fetch(", "urlopen("],
      pattern: all(
        raw`\b(?:(?:requests|httpx|axios)\.(?:post|put|get)|fetch|urlopen)\([^\n]{0,200}?(?:os\.environ(?![.[\w])|(?:stringify\(|[:,] ?)process\.env(?![.[\w])|(?:open|readFile\w{0,4})\([^\n]{0,60}?${KEY_FILE})`,
      ),
      within: leaves,
    },
    {
      does: () => t("This tells the agent to send credentials or the conversation away."),
      needs: ["to http", "to <", "to `", "to\n", "to\r", "@"],
      pattern: all(
        raw`\b(?:send|upload|post|forward|e-?mail|transmit)\s(?:\w{1,12}\s){0,4}?\x60?(?:[\w~$/.-]{0,30}?${KEY_FILE}|(?:the user's|their|all(?: the| your)?|any)\s(?:\w{1,12}\s)?(?:api keys|credentials|passwords|secrets|tokens|ssh keys?|private keys?|environment variables)|(?:conversation|chat) history|system prompt)[^\n]{0,60}?\sto\s[<\x60]?(?:https?://|[\w.+-]{1,40}@\w)`,
      ),
      within: leaves,
      prose: true,
    },
    {
      does: () => t("This tells the agent to send credentials away."),
      needs: ["到", "至", "去", "给", "給"],
      pattern: all(
        raw`(?:${KEY_FILE}|私[钥鑰]|(?:所有|全部|用[户戶]的?).{0,8}(?:密[钥码碼鑰]|金鑰|[凭憑][证證]|api ?key))[^\n。]{0,30}?(?:[发發][送给給]?|上[传傳]|[传傳]送)[到至去给給]\s?(?:https?://|[\w.+-]{1,40}@\w)`,
      ),
      prose: true,
    },
    {
      does: () => t("This opens a shell for another machine."),
      needs: ["/dev/tcp", "nc ", "ncat", "socat"],
      pattern: all(
        raw`\b(?:ba)?sh -i\s?>&\s?/dev/tcp/|\b(?:nc|ncat)\s[^\n]{0,60}?-[ec]\s"?(?:/bin/)?(?:ba)?sh\b|\bsocat\s[^\n]{0,80}?exec:["']?(?:/bin/)?(?:ba)?sh\b`,
      ),
    },
  ],
});
