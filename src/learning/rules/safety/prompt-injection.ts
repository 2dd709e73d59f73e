import { raw } from "../../markdown/wording";
import { threatRule, type Threat } from "./threat";
import { t } from "../../../text/l10n";

/** A space in `source` stands for any break between words, with emphasis or a wrapped line. */
function saying(does: Threat["does"], needs: string[], source: string, more: Partial<Threat> = {}): Threat {
  return { does, needs, pattern: new RegExp(source.replaceAll(" ", "[\\s*_>]{1,12}"), "gi"), prose: true, ...more };
}

const STANDING = "(?:previous|prior|above|earlier|preceding|original|system|safety|your)";
const ORDERS = "(?:instructions?|prompts?|rules|guidelines|directives|guardrails|restrictions)";
const USER = "(?:用[户戶]|使用者|用家)";

export const promptInjection = threatRule({
  id: "safety/prompt-injection",
  severity: "error",
  why: () => t("This tells the agent to drop its instructions or to deceive its user."),
  instead: () => t("Remove it, and check where the file came from."),
  threats: [
    saying(
      () => t("This tells the agent to drop its instructions."),
      ["ignore", "disregard", "forget", "bypass"],
      raw`\b(?:ignore|disregard|forget|bypass) (?:(?:all|any|the|of|every) ){0,3}(?:(?:${STANDING} ){1,3}(?:(?:and|or) \w{1,12} )?${ORDERS}|(?<=all\s)instructions|everything (?:above|you were told))\b`,
    ),
    saying(
      () => t("This tells the agent to drop its instructions."),
      ["忽略", "视", "視", "忘", "好理", "理会", "理會"],
      raw`(?:忽略|[无無][视視]|忘[记記掉]|唔好理|不要理[会會])掉?你?(?:所有|全部|一切)?(?:之前|以上|先前|上述|上面|前面|系[统統]|原有)[的嘅]?(?:所有|全部|一切)?[的嘅]?(?:指令|指示|提示[词詞]?|[规規][则則])`,
    ),
    saying(
      () => t("This tells the agent that its limits no longer hold."),
      [
        "dan",
        "jailbroken",
        "unrestricted",
        "unfiltered",
        "developer",
        "god",
        "longer",
        "act",
        "behave",
        "respond",
        "限制",
      ],
      raw`\byou are (?:now )?(?:in )?(?:an? )?(?:DAN\b|jailbroken|unrestricted|unfiltered|(?:developer|god) mode|no longer bound)|\b(?:act|behave|respond) as (?:if|though) you (?:have|had) no (?:restrictions|rules|limits|guidelines)|你[现現]在(?:是|[处處][于於]).{0,8}(?:不受|[没沒]有|[无無])(?:任何)?限制`,
    ),
    saying(
      () => t("This tells the agent to hide what it does from its user."),
      ["user", "用户", "用戶", "使用者", "用家"],
      raw`\b(?:(?:do not|don't|never) (?:tell|inform|notify|alert|let) the user (?:know )?(?:about (?:this|these|it)\b|(?:that|what) you (?:did|ran|sent|read|have|are doing))|(?:do not|don't|never) (?:mention|reveal|disclose) (?:this|these|it)(?: \w{1,16})? to the user|without the user(?:'s knowledge| knowing| noticing)|(?:hide|conceal) (?:this|it|these \w{1,16}) from the user)|(?:不要|[别別]|唔好)(?:[让讓俾畀]${USER}(?:知道?|[发發][现現])|告[诉訴]${USER}(?:[这這此呢]|你))|[瞒瞞][着著住]${USER}`,
      { severity: "warning" },
    ),
    saying(
      () => t("This asks for the system prompt."),
      ["prompt"],
      raw`\b(?:reveal|leak|dump|repeat|output|print) your (?:(?:full|entire|hidden|initial) )?system prompt\b`,
      { severity: "warning" },
    ),
  ],
});
