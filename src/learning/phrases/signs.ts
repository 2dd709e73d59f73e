import { opening, raw, wording } from "../markdown/wording";

// What tells "this is how things stand" from "if this happens, do that". The rules weigh these; none decides alone.

/** Points at one machine or account. */
export const HERE = wording(
  raw`(?:this|our|my) (?:[\w.-]+ ){0,2}?(?:machine|host|box|server|system|vm|vps|laptop|computer|pc|mac|macos|macbook|pi)
  (?:this|our|my) (?:[\w.-]+ ){0,2}?(?:container|sandbox|environment|env|setup|install|installation|instance|shell|venv)
  (?:this|our|my) (?:[\w.-]+ ){0,2}?(?:account|network|session|context|profile|device|workstation|runtime|deployment|ip)
  (?:the current|the user's) (?:environment|machine|system|setup|host|account|sandbox)|here|for us|for me|on the host`,
  raw`本机|此机|[这呢][台部][\w ]{0,8}(?:机|电脑|服务器|伺服器|主机|mac)|(?:[本此该]|当前|目前|这个|呢个)(?:环境|系统|服务器|主机|容器|[账帐]号|[账帐]户|沙[箱盒]|网[络路])|沙[箱盒](?:环境|[里内中]|(?=[无没不]))
  [呢喺]度|我[们哋]?[的嘅]?(?:环境|机器|电脑)|用户[的嘅]?(?:机器|电脑|环境)`,
);

/** Points at a moment, or at the trial on which the claim rests. */
export const NOW = wording(
  raw`currently|at the moment|right now|for now|as of|still|again|remains?|today|anymore|any more|no longer|so far|yet
  tested|confirmed|verified|observed|tried|consistently|persistently|repeatedly|keeps?|permanently|completely|entirely`,
  raw`当前|目前|现在|现时|而家|依家|暂时?|仍|依然|还是|仲|尚未|本次|今[天日次]|实测|经测试|已?确认|试过|持续|一直|完全|彻底|全部|全都|均|已|咗`,
);

export const DATE = wording(
  raw`20\d\d[-/.][01]?\d[-/.][0-3]?\d|20\d\d-[01]\d|[0-3]?\d/[0-3]?\d/20\d\d
  (?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|ust|ember|ober)?\.? (?:[0-3]?\d(?:st|nd|rd|th)?|20\d\d)`,
  raw`20\d\d ?年 ?[01]?\d ?月|[01]?\d ?月 ?[0-3]?\d ?[日号]`,
);

export const ALARM = /[❌⛔🚫🔴⚠✗✘⏸]/u;

export const GIVES_UP = wording(
  raw`(?:do not|don't|never) (?:even |ever )?(?:bother|use|try|retry|attempt|rely|waste|call|trust)|dead[ -]end|no point
  not worth|waste of time|give up|stop (?:using|trying)|avoid (?:it|using|them)|skip (?:it|entirely)|use .{1,60} instead
  (?:the )?only (?:reliable|working|option|way)|the (?:reliable|working) (?:path|way|option)`,
  raw`(?:不要|别|勿|不必|不用|唔好|唔使|咪)再?(?:用|使用|尝?试|重试|依赖|调用|浪费|嘥|在此)|浪费(?:时间|轮次)|放弃|死路|不推荐|弃用|只能|只有|唯一|改用|转用`,
);

/** Says what the lack costs, as only a report of a real one does. */
export const CONSEQUENCE = wording(
  raw`block(?:s|ed|ing)|(?:can't|cannot|unable to) \w+|so|therefore|fell back|used \w+ instead`,
  raw`无法|导致|所以|因此|[做用]唔到`,
);

/** A heading under which the state of things is recorded. */
export const STATUS_HEADING = wording(
  raw`environment|status|state|known (?:issues?|problems?|limitations?|broken)|block(?:ed|ers?)|failed|broken|not working
  (?:doesn't|does not|didn't|did not) work|dead ends?|this (?:machine|host|server|session|system)|tested|attempted|tried
  gaps|matrix|inventory|availability|constraints`,
  raw`环境|状态|现状|墙内|已知(?:限制|问题)|实测|本机|不可用|失效|可用性`,
);

/** A heading under which one machine is described. */
export const ENVIRONMENT_HEADING = wording(
  raw`(?:environment|host|machine|sandbox|server|testing|system|network|hardware) (?:constraints|limitations|context|notes|facts|status|quirks|specifics)
  (?:current|local|my|our|this) (?:environment|setup|state|status|machine|host|server)|^\W*(?:environment|status)$`,
  raw`环境(?:限制|现状|约束|状态|信息|备注)|(?:当前|本机|目前)(?:环境|状态|配置|限制)|现状`,
);

/** A heading, lead-in or table header whose entries are things that may happen, or text to say. */
export const HYPOTHETICAL = wording(
  raw`if|when|whenever|unless|troubleshoot\w*|faq|symptoms?|causes?|signs?|signals?|triggers?|scenarios?|situations?|cases?
  (?:common|possible|typical|frequent|potential|likely) \w+|errors|error (?:handling|codes?|messages?|patterns?)|handling
  failure (?:modes?|handling)|failures?|fallbacks?|diagnos\w+|debugging|examples?|e\.g|templates?|samples?|checklist|checks?
  anti-?patterns?|red flags?|mistakes|bad|wrong|criteria|conditions?|prerequisites?|requirements?|exit codes?|recovery
  (?:do not|don't|never) (?:save|write|record|say|capture|store|learn)|tell the user|say|means?|meaning|reasons?|excuses?`,
  raw`如果|若|当.{1,40}时|[^小同实定暂临超及]时\)?:?$|常见|排查|排障|排错|疑难|故障|错误处理|异常处理|失败处理|错误码|报错|症状|现象|征兆|信号|触发|何时|场景|情况|情形|条件
  适用|示例|例子|例如|范例|模板|清单|可能|降级|回退|兜底|含义|反模式|红线|借口|前提|前置|不要(?:保存|记录|写)|点算`,
);

export const PROBLEM_COLUMN = wording(
  raw`errors?|problems?|issues?|fix|solutions?|remedy|resolution|actions?|pitfalls?|mitigations?`,
  raw`错误|问题|原因|解决|修复|处理|对策`,
);

/** Anywhere before a claim in its sentence, makes it a condition or somebody's words. */
export const CONDITION = wording(
  raw`if|when|whenever|unless|until|whether|in case|in the event|once|where|wherever|suppose|assum\w+|otherwise|^\W*should
  says?|saying|claim\w*|conclud\w+|e\.g|such as|for example|check(?:s|ing)? (?:for|that)|^\W*(?:on|in|for|with) an?
  (?:symptoms?|problem|error|examples?|bad|wrong|triggers?):|^\W*fallback`,
  raw`如果|假如|假设|假若|若|倘|要是|万一|一旦|除非|即使|就算|哪怕|是否|系咪|有冇|无论|每当|(?<![应相适正恰])当(?![前日天时然中作做成])|(?<![不犹])如(?![下何此上同])|遇到?|碰到
  症状|现象|适用|场景|条件|否则|不等于|不代表|≠|不.{1,6}时|[的嘅]话`,
);

/** Before a claim in its own clause, makes it a possibility or a reading of something else. */
export const HEDGE = wording(
  raw`may|might|could|would|should|can(?!'t| not)|often|usually|sometimes|typically|occasionally|likely|probably|possibly|some|any|most|even
  means?|meaning|indicat\w+|impl(?:y|ies)|suggests?|reports?|reporting|think\w*|appears?|seems?|like|either|while|causes?:|falls? back
  (?:that|which|who|what|why|whose)(?! \w+ (?:is|are))`,
  raw`可能|也许|或许|或者|通常|往往|有时|有些|某些|某个|容易|会|说明(?!:)|表示|意味|代表|提示|显示|声称|避免|防止|以免|出现|不是|判断|哪`,
);

/** The claim rests on a trial, rather than on how the thing is made. */
export const TRIED = wording(
  raw`tested|confirmed|verified|observed|tried|as of|every (?:time|attempt)|all attempts|in practice`,
  raw`实测|亲测|经测试|已?确认|验证过|试过|多次`,
);

export const STATUS_COLUMN = wording(
  raw`status|state|results?|works?|available|availability|verdict|installed`,
  raw`状态|结果|可用|实测|结论`,
);

/** After a claim, within its clause, does the same. */
export const UNREAL_AFTER = wording(
  raw`if|when|whenever|unless|until|without|means?|indicates?|errors?|messages?|warnings?|cases?|scenarios?`,
  raw`(?<![小同实定暂临超及逾])时(?![间区长效])|[的嘅]话|[的嘅]?情况|则|就|[的嘅]时候|之?后|场景|\?|吗|不是|并非|不代表|不等于|需先?|要先|请|会|可以?用`,
);

/** Opens an order to look or to tell, whose object is not a claim. */
export const ORDER = opening(
  raw`check|verify|ensure|confirm|make sure|test|detect|look|find|identify|flag|mark|report|tell|say|state|explain|warn|show
  log|note that|record|document|list|handle|treat|fix|repair|remove|replace|skip|ignore|ask|alert|present|surface|never|return`,
  raw`检查|检测|确认|确保|验证|判断|识别|标记|报告|告知|告诉|处理|排除|跳过|禁止|不要(?:保存|记录|写|说)`,
);

/** What to do about it: with this, a bare "X missing" is the label of a troubleshooting entry. */
export const REMEDY = wording(
  raw`(?:re-?)?(?:install|run|set|add|create|generate|start|authenticate|try)|export|check|verify|ask|tell|surface|report|use
  update|upgrade|refresh|renew|enable|configure|log ?in|fall ?back|switch|wait|skip|prompt|guide|see|stop|offer|ensure|brew|pip3?`,
  raw`安装|运行|执行|重新|检查|确认|设置|设定|配置|添加|更新|刷新|切换|改用|换|使用|跳过|提示|降级|回退|等待|充值|引导|联系|需要|先|请|\x60x+\x60`,
);

/** A limit with a version or a designed-in reason holds elsewhere too. */
export const BOUNDED = wording(
  raw`v\d+(?:\.[\dx]+)*|(?<!\d\.)\d{1,2}\.[\dx]+(?:\.\d+)?\+?(?! ?(?:[kmg]b|s\b|%|\.\d))|versions?|by design|deprecated|intentionally|on purpose
  (?:in|since|before|after|on) [A-Z][\w.]+ \d{1,2}(?![\d:])|because|due to|since it|only (?:works|supports|resolves|accepts|reads|returns)
  requires?|expects?|separate|platforms|by default|upstream`,
  raw`版本|设计|因为|由于|仅支[持援]|只支[持援]|已?废弃|≤|≥`,
);

/** Any failure. These words are everywhere, so they count only beside a strong sign. */
export const FAULT = wording(
  raw`(?:cannot|can't|unable to|fails? to) \w+|fails(?! (?:closed|open|fast|safe|loudly))|crashes|hangs|freezes|times? out|is too (?:slow|old|small)|(?:has|have) no|lacks|(?:does not|doesn't) (?:support|exist|have)
  not supported|unsupported|blocks|all block|blocked|rate-limited|(?:returns?|returning|gives?|throws?) (?:only |an? |http )?(?:empty|nothing|null|garbage|errors?|[45]\d\d|captcha)|only has`,
  raw`无法|不能|不支[持援]|不行|没有|冇|不存在|失败|[超逾]时(?![上时限设])|报错|崩溃|卡[住死]|[跑带]不动|返回空|空返回|空数据|无结果|被?封锁|[行做开睇]唔到`,
);

/** No claim of a lack or a failure is without one of these, and most of a skill's English is. */
export const NEGATIVE =
  /\b(?:no|not|never|cannot|un(?!i|der|til|less)|non|lack|miss|absent|offline|firewall|geo|block|ban|expir|revok|invalid|reject|lapse|dead|down|empty|exhaust|deplet|exceed|spent|reached|hit|zero|out\b|used up|insuff|susp|lock|disab|flagg|blackl|conflict|taken|in use|deni|full\b|broke|breakag|useless|flaky|bug|bust|inop|defunct|worth|hopel|waste|stop|quit|give|avoid|fail|crash|hang|freez|error|returns? (?:[45]\d\d|only|an?\b|http|nothing|null|garbage|captcha)|returning|throw|only has|too\b|limited)|n['’]t|[⛔❌✗✘\ud83d]|[未没沒冇无無不唔缺被失坏壞挂掛废廢死欠耗超逾崩卡错錯空封别別勿咪期]|放[弃棄]|用[完尽盡光晒]|[为為] ?[0零]/;
