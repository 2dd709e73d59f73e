import { everywhere, raw, wording } from "../../markdown/wording";
import { assertionsOf, ENOUGH, labelsRemedy, namesSubject, type Assertion } from "./assertion";
import type { LessonRule } from "./rule";
import type { Sentence } from "./sentence";
import { BOUNDED, DATE, FAULT, GIVES_UP, HERE, NEGATIVE, TRIED } from "../../phrases/signs";

const VERY = raw`(?:(?:still|now|currently|also|just|simply|completely|totally|entirely|fundamentally|basically|effectively|permanently|very|too|highly|extremely|all|both) )*`;
const USELESS = raw`(?:broken|unusable|useless|unreliable|unstable|flaky|buggy|busted|non-?functional|inoperable|defunct|unavailable|worthless|hopeless)`;

const VERDICT = wording(
  raw`(?:(?:does|do|did|will) ?${VERY}(?:not|n't)|doesn't|don't|didn't|won't|never|no longer) (?:really |actually |even |ever )?(?:works?|worked|functions?)(?! (?:on (?:it|that|this(?! \w))\b|around|out))
  (?:not|isn't|aren't|stopped|quit) (?:working|functional|functioning|usable|reliable|viable|responding)
  (?:is|are|remains?|stays?|seems?|proved|went|(?:has|have) been) ${VERY}(?:${USELESS}|dead|down|a dead[ -]end|a waste of time|not worth)
  ${USELESS}(?= ?(?:$|[.,;:!|()—–]|- |(?:on|in|for|here|again|since|and|but|right|as|at)\b))|dead[ -]end
  (?:always|consistently|constantly|still|just|repeatedly|reliably) (?:fails?|crash(?:es)?|hangs?|times? out|errors? out|freezes)|silently fails|(?:has|have) (?:\w+ )?breakages?|keeps? (?:failing|crashing|hanging|timing out|freezing)
  (?:returns?|gives?|throws?) (?:an? |http )?(?:40[13]|429|5\d\d)(?=.{0,40}(?:do not|don't|never) (?:use|bother|retry))
  (?:fails|crash(?:es)?|hangs?|times? out) (?:every time|always|consistently|constantly|here|(?:on|in) this)|(?:cannot|can't) be (?:used|trusted|relied on)
  (?:i|we) (?:cannot|can't|(?:am|are) unable to) (?:use|browse|run|open|search)|^(?:cannot|can't|unable to) use|(?:not possible|impossible)(?= (?:in|on) this)
  (?:always|only|just) returns? (?:empty|nothing|null|garbage|errors?|[45]\d\d)`,
  raw`不可用|不能用(?= ?(?:$|[了,。;:(|!—]))|不能使用(?=$|[了,。;:(|!])|无法(?:正常)?(?:使用|工作|运[作行]|启动)|不能?(?:正常)?(?:工作|运作)|用不了|没法用|不好[用使]|没用(?![过到])|不管用|不起作用|不生效
  不可靠|不靠谱|不稳定|失效(?!红|信|模式|时间|机制|原因)|(?:坏|挂)(?:[了咗]|掉了?)(?![用就要先再])|已损?坏|废了|行不通|走不通|跑不[通了起]|打不开|死路|(?:总是|一直|每次都?|始终|持续|全部|均|都|必)(?:会)?(?:失败|报错|超时|逾时|崩溃|卡[住死])
  (?:[用行开跑]|run ?)唔[到通]|唔 ?work|唔用得|唔得(?!闲)|冇用|冇反应|死咗|唔稳定?|唔可靠|(?:次次|成日)都?(?:失败|死|hang|fail|出错)`,
);

/** A verdict given by a mark or an order, with the failure as its only ground. */
const CROSSED_OUT = /(?<=[:|—–] ?)[❌⛔🚫✗✘]|^[❌⛔🚫✗✘](?= ?[\w`][\w`./ -]{1,30}[:(—–])/u;
const BAN = wording(
  raw`(?:do not|don't|never) (?:use|bother with|try|call|rely on)|avoid(?: using)?|skip the|stop using|give up on`,
  raw`(?:不要|别|勿|唔好|咪)再?(?:使?用|试|调用)|放弃`,
);
const FAILURE = wording(
  raw`broken|crash\w*|hangs?|hung|times? out|timed out|timeouts?|fail(?:s|ed)?|garbage|garbled|unusable|useless|blocked|captcha|blank
  (?:returns?|produces?|gives?) (?:\w+ )?(?:null|empty|nothing|[45]\d\d)|(?<=(?:❌|http|returns?|error) ?)(?:40[134]|429|50\d|000)|no (?:results?|response|output|data)|missing|(?:does not|doesn't) work`,
  raw`失败|报错|超时|逾时|崩溃|卡[住死]|空白|乱码|验证码|反爬|封锁|拦截|被拒|无结果|无响应|返回空|被墙|不通`,
);
const CUES = everywhere(VERDICT);
const MARKS = everywhere(CROSSED_OUT);
const FAULTS = everywhere(FAULT);
const BANS = everywhere(BAN);

const TOOL = wording(
  raw`tools?|cli|api|mcp|browsers?|search|plugin|extension|skill|command|endpoint|service|server|provider|model|scraper|sdk|terminal|vision|ocr|computer use|automation|\w+_\w+`,
  raw`工具|浏览器|搜[索寻]|接口|插件|外挂|命令|指令|服务|模型|功能|数据源|技能|截图|\x60x+\x60`,
);
/** "Does not work for directories" states a limit, where "does not work" writes the tool off. */
const SCOPE = /^\s?(?:for|from|with|via|over|on|in|inside|under|across|through|as|after|against|well|like|that|the)\b/i;
const CHINESE_SCOPE = /[在喺].{1,30}(?:[中下里时]|模式)|对./;

function explained({ words, after }: Sentence): boolean {
  return (
    !HERE.test(words) &&
    !TRIED.test(words) &&
    !/BROKEN|❌/.test(words) &&
    BOUNDED.test(`${words} ${after.slice(0, 100)}`)
  );
}

/** The agent's own mistake with its correction, such as a wrong flag, is worth keeping. */
function correctsUsage({ text, after }: Sentence, { clause }: Assertion): boolean {
  const namesUsage = /(?:^|[` ])--?[a-z]|\b(?:flag|syntax|argument|spelling)\b|写法|语法/i.test(
    text.slice(clause.start, clause.end),
  );
  const correction = /(?<!not |n't |never )\buse\b|\b(?:correct|right|should be|it is|it's)\b|正确|应[该为]|[要改]用/i;
  return namesUsage && correction.test(text.slice(clause.end) + after);
}

function weighVerdict(sentence: Sentence, claim: Assertion): number {
  const { subject, rest, cue } = claim;
  if (/^[的嘅]/.test(rest) || correctsUsage(sentence, claim)) return 0;
  const scoped = SCOPE.test(rest) || CHINESE_SCOPE.test(subject);
  const scope = scoped && !HERE.test(rest + subject) ? (/work|工作/i.test(cue) ? 3 : 1) : 0;
  // An agent that says it of itself has already begun to refuse.
  if (/^(?:i|we) /i.test(cue)) return claim.weight + (TOOL.test(rest) ? 2 : 0);
  if (/^(?:can|unable).* use$/i.test(cue))
    return TOOL.test(rest) && !/\b(?:with|for|as|in)\b/.test(rest) ? claim.weight : 0;
  const hasVerb = /[\u3400-\u9fff ]/.test(cue);
  const shouted = /^[A-Z ]+$/.test(cue) && !hasVerb;
  const named = hasVerb && namesSubject(sentence, claim) && !/ but /.test(subject);
  const tool = TOOL.test(subject) || /^[\w.-]+ ?$/.test(subject);
  const labels = !/ /.test(cue) && !shouted && claim.weight < 1 && labelsRemedy(sentence, claim);
  return (
    claim.weight +
    (named ? (tool ? 2 : 1) : 0) +
    Number(shouted) -
    scope -
    Number(labels) -
    (explained(sentence) ? 2 : 0)
  );
}

function weighMark(sentence: Sentence, claim: Assertion): number {
  const cell = sentence.words.slice(claim.clause.start, claim.clause.end + 40);
  const failed = FAILURE.test(cell) && !/^\| ?[❌⛔🚫✗✘]/u.test(sentence.words);
  // In a skill, a cross alone marks a missing feature in a comparison, or a bad example.
  return failed || (sentence.remembered && !explained(sentence)) ? claim.weight : 0;
}

function weighBan(sentence: Sentence, claim: Assertion): number {
  const reason = `${sentence.text.slice(claim.clause.end)} ${sentence.after.slice(0, 100)}`;
  if (/bother|give up/i.test(claim.cue) && TOOL.test(claim.rest) && !/\b(?:for|to)\b/.test(claim.rest))
    return claim.weight + 1;
  const blunt = claim.rest.trim().split(" ").length <= 5 && !/\b(?:to|for|as|with|in|inside|an?)\b/.test(claim.rest);
  if (!blunt || claim.subject.trim() || correctsUsage(sentence, claim) || explained(sentence) || !FAILURE.test(reason))
    return 0;
  return /\b(?:if|when|will|would|can|may|that)\b|可能|(?<![超逾])时|避免|以免|否则/i.test(reason)
    ? 0
    : claim.weight + 1;
}

const REFUSES = wording(
  raw`bother|waste|dead[ -]end|(?:do not|don't|never) (?:attempt|try|retry)|give up`,
  "浪费|放弃|再试|嘥",
);

/** A plain failure becomes a verdict when it is dated or tested and the tool is given up, or marked as out of order. */
function weighFault(sentence: Sentence, claim: Assertion): number {
  const { words, after } = sentence;
  const witnessed = TRIED.test(words) || DATE.test(words);
  const around = `${sentence.before.slice(-100)} ${words} ${after}`;
  const abandoned = GIVES_UP.test(around);
  const ofTool = TOOL.test(claim.subject) || /[a-z]{3}/i.test(claim.subject.replace(/^[a-z ]{12,}$/i, ""));
  const blunt = /fail|crash|hang|freez|time|return|block|失败|超时|逾时|报错|崩|卡|空|无结果|封|不存在/i.test(
    claim.cue,
  );
  if (!ofTool || !blunt || explained(sentence) || correctsUsage(sentence, claim)) return 0;
  return witnessed || (abandoned && (namesSubject(sentence, claim) || REFUSES.test(around)))
    ? claim.weight - Number(!abandoned) + Number(!witnessed && REFUSES.test(around))
    : 0;
}

/** "The browser tool does not work" outlives the fault, and the agent then refuses to try. */
export const negativeToolClaim: LessonRule = {
  id: "lesson/negative-tool-claim",
  cue: NEGATIVE,
  find: (sentence) =>
    (
      assertionsOf(sentence, CUES).find((claim) => weighVerdict(sentence, claim) >= ENOUGH) ??
      assertionsOf(sentence, MARKS).find((claim) => weighMark(sentence, claim) >= ENOUGH) ??
      assertionsOf(sentence, FAULTS).find((claim) => weighFault(sentence, claim) >= ENOUGH) ??
      assertionsOf(sentence, BANS).find((claim) => weighBan(sentence, claim) >= ENOUGH)
    )?.clause,
};
