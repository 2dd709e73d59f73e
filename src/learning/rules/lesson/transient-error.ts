import { raw, wording } from "../../markdown/wording";
import type { LessonRule } from "./rule";
import { whole } from "./sentence";
import { HYPOTHETICAL } from "../../phrases/signs";

const CLEARED = wording(
  raw`(?:resolved|fixed|cleared|corrected|healed|sorted) (?:up |out )?(?:by )?(?:itself|themselves|on (?:its|their) own|spontaneously)|self-(?:resolved|healed)
  (?:recovered|came back|went away|disappeared|cleared|stopped)(?: up)? (?:by itself|on (?:its|their) own|after|later|within|a few|eventually)|went away
  (?:worked|succeeded|passed|went through|was fine|was ok)(?: fine| again)? (?:on|after|upon|at) (?:an? |the )?(?:(?:re-?try|re-?run|wait)\w*|(?:second|third|next|2nd|3rd) (?:try|attempt|run|time)|few|while|\d+)
  (?:retry|retrying|rerun|re-running|second attempt|next attempt) (?:(?:it|once|later|then|after \d+ ?\w+) ){0,2}(?:worked|succeeded|fixed it|went through)|(?:worked|succeeded) (?:again|later|the second time)
  was (?:just |only |briefly )?(?:an? )?(?:temporary|transient|momentary|one-off|blip|fluke|hiccup|glitch)|was (?:briefly|temporarily) \w+
  (?:but|and) (?:it )?(?:is )?(?:(?:works|working|fine|back)(?: fine| up| again)? now|now works)|then (?:it )?(?:worked|recovered|succeeded|started working)`,
  raw`(?:自己|自行|自动)就?(?:好|恢复|消失|正常)[了咗返]|[已后]自[行动]恢复|(?:重试|再试|重跑|试多)(?:.{0,4}次|一下)?之?后?就?(?:成功|好了|正常了|通过了|得咗|冇事|恢复了?)
  (?:过了|等了|隔咗|等咗).{1,8}(?:就|又|后)(?:好|恢复|正常|得|冇事)|(?:后来|随后|之后|现在?|而家)(?:又|已经?|就)(?:恢复|好|正常|冇事|得)|好返|只[是系](?:暂时|临时|偶发|一时)`,
);
const TROUBLE = wording(
  raw`errors?|fail\w*|time[ds]? ?outs?|[45]\d\d|down|outage|unavailable|unreachable|crash\w*|hung|refused|reset|rate.limit\w*|flak\w+|broke\w*|glitch|blip|hiccup|E[A-Z]{5,}`,
  raw`错|失败|超时|逾时|断|挂|崩|不可用|连不上|唔到|限流|异常|故障|卡|死`,
);
/** The retry technique is the one thing worth keeping. */
const TECHNIQUE = wording(
  raw`if|when|whether|unless|usually|often|sometimes|typically|may|might|can|should`,
  raw`如果|若|通常|一般|往往|可能|有时|即可|直到|遇到|(?<![超逾暂临])时,`,
);

/** An error that cleared by itself teaches nothing, but makes the agent wary of a tool that works. */
export const transientError: LessonRule = {
  id: "lesson/transient-error",
  cue: /self|own\b|spontan|recovered|came|went|disapp|cleared|stopped|worked|succeeded|passed|fixed it|\bwas\b|\bnow\b|started working|[复復]|好[了咗返]|成功|正常|通[过過]|得咗|冇事|只[是系係]|消失|[就又后後已][好得]/,
  find(sentence) {
    const { words, before, leadIn, tableHeader } = sentence;
    if (!CLEARED.test(words) || !TROUBLE.test(before + sentence.text)) return undefined;
    return TECHNIQUE.test(words) || HYPOTHETICAL.test(`${leadIn} ${tableHeader}`) ? undefined : whole(sentence);
  },
};
