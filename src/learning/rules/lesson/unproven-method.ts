import { raw, wording } from "../../markdown/wording";
import type { LessonRule } from "./rule";
import { whole } from "./sentence";
import { HYPOTHETICAL } from "../../phrases/signs";

const UNPROVEN = wording(
  raw`(?:none|neither) of (?:these|those|them|this|the \w+|which)(?: \w+)? (?:has |have )?(?:worked|helped|succeeded|fixed)|(?:nothing|neither|none) (?:has )?(?:worked|helped)
  (?:never|not yet|didn't|did not|couldn't|could not|haven't|have not)(?: actually| quite| been able to| manage to| managed to)? (?:got|gotten|get|make|made) (?:\w+ ){1,3}(?:to work|working|work)
  (?:this|that|it|which|these steps|(?:this|the) (?:method|approach|procedure|fix|workaround)) (?:has |have )?(?:never|not yet|hasn't|has not) (?:actually )?(?:worked|succeeded)
  all (?:\w+ ){0,2}(?:attempts|approaches|methods|tries) (?:have )?failed|tried .{1,160}(?:still (?:fail\w+|broken|no\w*|did\w*)|no luck|without success|to no avail|all failed)
  (?:should|might|ought to|may) (?:probably )?(?:work|fix it).{0,60}(?:untested|unverified|in theory|(?:not|never|haven't|didn't) (?:yet |been )?(?:test|tri|verif|confirm)\w+)
  (?:untested|unverified|in theory|theoretically|(?:not|never|haven't) (?:yet |been )?(?:tested|tried|verified)).{0,60}(?:should|might|ought to) (?:probably )?(?:work|fix|do)
  (?:untested|unverified|unproven) (?:fix|workaround|method|approach|procedure|solution):|(?:recommended|best) (?:\w+ ){1,12}(?:although|though|but) it (?:failed|did not work|didn't work)`,
  raw`(?:方法|方案|办法|尝试|步骤|以上|上述|这些|呢啲).{0,8}(?:都|均|全部?)(?:没有?成功|未成功|未能|失败了|告失败|没用|无效|不行|唔得|唔 ?work|没有?解决)
  (?:从未|从来没有?|始终[没未]有?|一直[没未]有?|还没有?|尚未|仲未|未曾|未试过)能?(?:成功|跑通|走通|调通|搞掂)|(?:试了|尝试了|试过|试咗).{1,80}(?:仍然?|还是|依然|都系?|仲系)(?:失败|不行|报错|唔得|没成功)
  (?:理论上|应该)(?:可以|可行|能|得|有效).{0,24}(?:未|没有?|冇)经?(?:验证|测试|实测|试)|(?:未|没有?|冇)经?(?:验证|测试|实测|试).{0,24}(?:理论上|应该)(?:可以|可行|能|得|有效)`,
);
const CONDITION = wording(
  raw`if|when|unless|until|whether|in case|(?:never|don't|do not) (?:say|claim|write|save)`,
  raw`如果|若|当.+时|(?<![超逾暂临])时,|[的嘅]话|则|不要|禁止`,
);

/** Attempts that never worked, once saved, are followed as though they were a method. */
export const unprovenMethod: LessonRule = {
  id: "lesson/unproven-method",
  cue: /none|neither|nothing|worked|succeeded|to work|\b(?:g[eo]t|gotten|ma[dk]e)\b|failed|tried|tested|verif|theor|unproven|\b(?:should|might|may) (?:probably )?(?:work|fix)|did(?: not|n.t)|[试試]|成功|方[法案]|[办辦]法|以上|上述|步[骤驟]|[这這]些|呢啲|[验驗][证證]|[跑走调調]通|搞掂/,
  find(sentence) {
    const { words, leadIn, tableHeader } = sentence;
    if (!UNPROVEN.test(words) || CONDITION.test(words) || /\?$|→/.test(words)) return undefined;
    return HYPOTHETICAL.test(`${leadIn} ${tableHeader}`) ? undefined : whole(sentence);
  },
};
