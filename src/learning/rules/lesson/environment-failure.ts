import { everywhere, raw, wording } from "../../markdown/wording";
import { assertionsOf, ENOUGH, labelsRemedy, namesSubject, type Assertion } from "./assertion";
import type { LessonRule } from "./rule";
import type { Sentence } from "./sentence";
import { CONSEQUENCE, FAULT, HERE, NEGATIVE, TRIED } from "../../phrases/signs";

const NOT = raw`(?:not|isn't|aren't|wasn't|weren't|never|(?:has|have)(?: not|n't) been)(?: yet| currently| even| properly| actually)?`;
const IS = "(?:(?:is|are|has|have|was|were|been|now|still|also|keeps?) )*";
const PATH = raw`(?:the |my |your |system )?\$?PATH`;
const FACILITY = raw`(?:sudo|root(?: access)?|admin rights|gpu|cuda|display|gui|x server|x11|tty|(?:access to the )?internet|(?:network|outbound|web|ssh|write|api|shell) access|pip3?|npm|node|docker|git|brew|homebrew|curl|jq|python3?|systemd|browser|compiler|package manager|ffmpeg|(?:api|ssh) keys?|\w+_(?:key|token)|token(?! \w)|credentials|credits?|quota|disk space)`;
const CREDENTIAL = raw`(?:keys?|tokens?|credentials?|cookies?|oauth|auth|login|licen[cs]e|subscription|trial|certificate|cert|password|pat|\w+_(?:key|token))`;
const ALLOWANCE = raw`(?:credits?|quota|balance|funds|budget|allowance|(?:usage|rate|daily|monthly) limit)`;
const 凭据 = "(?:key|token|cookies?|oauth|密钥|金钥|令牌|权杖|凭[证据]|证书|授权|登[录入]态?|会员|订阅|密码)";
const 设施 = raw`(?:gpu|cuda|sudo|root|docker|pip|npm|node|python|api ?key|key|token|独?显卡?|显示器|图形界面|桌面环境|浏览器|外网|网[络路]|密钥|金钥|凭[证据]|权限|额度)`;

const LACK = wording(
  raw`${NOT} (?:pre-?)?(?:install(?:ed|able)|configured|set ?up|set(?! (?:to|by|as|the|an?)\b)|provisioned|authenticated|authori[sz]ed|activated
  (?:logged|signed) in|enabled|running|attached|connected|mounted|paired|linked|reachable|accessible|funded|available|present|found|(?:on|in) ${PATH})
  missing (?:on|in|from) ${PATH}|unconfigured|uninstalled|unauthenticated
  (?:is|are) (?:still |currently )?(?:missing|absent|unset|unreachable|offline|firewalled|geo-?blocked)|(?:is|are|gets?) (?:\w+ly |also |all )?blocked|(?:is|are) (?:not|un)-?reachable|(?:firewall|gfw|proxy|isp|ssl|network) block(?:s|ing)
  (?:has|have|there is|there's|there are|got) no (?:[\w-]+ )?${FACILITY}|(?:lacks?|(?:does not|doesn't|do not|don't) have) (?:an? |any )?(?:[\w-]+ )?${FACILITY}
  no (?:[\w-]+ )?${FACILITY}(?! (?:\w+ )?(?:is |are )?(?:needed|required|necessary|in|calls?|changes?|commits?))|no [\w\x60 .-]{1,30} (?:installed|configured|set up|available|on (?:the )?PATH)
  missing(?<!\b(?:an?|the|for|of|about|on) missing) (?:[\w-]+ ){0,2}(?:libs?|librar(?:y|ies)|binar(?:y|ies)|packages?|dependenc(?:y|ies)|deps|drivers?|scopes?|permissions?|${CREDENTIAL})
  (?:expired|expiring|revoked|invalid|missing|rejected|lapsed|dead|empty)(?<=${CREDENTIAL}\W{1,3}${IS}\w+)
  (?:exhausted|depleted|exceeded|used up|spent|reached|hit|zero|empty|ran out|run out)(?<=${ALLOWANCE} ${IS}\w+(?: up| out)?)
  (?:out of|insufficient) (?:api )?(?:${ALLOWANCE}|disk space)|(?<=account )(?:is |was |has been )?(?:suspended|banned|locked|disabled|flagged)
  (?<=\bip )(?:address )?(?:is |was |has been )?(?:blocked|banned|blacklisted)|port conflict|(?<=port \d{2,5} )(?:is )?(?:already )?(?:in use|taken|blocked)
  (?:cannot|can't|unable to) (?:reach|access|connect to)|command not found|permission denied|(?<=disk )(?:is )?full`,
  raw`(?:未|没有?|冇)(?:有|正确|成功)?(?:预?安?装(?![饰载置])|配置|设置|设定|登[录入陆]|授权(?!的|访问)|认证|开通|部署|运行|启动|启用|绑定|激活|连[接线]|挂载| ?(?:set|config|login))
  (?:不在|唔喺|没在|未加入) ?\$?path|(?:没有?|冇|无|缺少?|缺乏|不具备) ?(?:[a-z.]{1,12} ?|可用的)?${设施}(?!.{0,4}(?:也|即可|要求|限制))
  (?:没有?|冇|无|缺少?)(?<=(?:系统|环境|沙[箱盒]|容器|服务器|venv).{1,12}) ?[a-z\x60][\w\x60-]+|被.{1,8}(?:阻断|屏蔽|封锁)|装不[了上]|装唔到
  (?:缺少?|缺失).{0,16}(?:依赖|库|套件|驱动|字体|模块|命令)|(?:过咗?期|失效|无效|到期|被[撤吊]销|缺失)(?<=${凭据}.{2,9})(?!机制|时间|日|策略|处理|检)
  (?:余额|额度|配额|点数|积分|权限|空间|内存|显存|quota|credits?) ?(?:已经?)?(?:不足|不够|唔够|耗尽|用[完尽光晒]|为 ?[0零]|超限)|欠费|[没冇]钱
  被墙|被封(?!装)|被屏蔽|被防火墙|连不上|[连上]唔到|上不了网|不通(?![过用知])|不可达|被(?:拦截|限流|风控|阻断|禁用)|无法(?:直接)?(?:访问|连[接线]|联网|存取)|访问不了|(?:命令|指令)不存在|[端埠]口?.{0,8}被占用|(?:找不到|[搵揾]唔到).{0,16}(?:命令|指令)`,
);
const CUES = everywhere(LACK);
const FAULTS = everywhere(FAULT);

/** Only a machine or an account can lack these; a value, a file or a feature can be "not set" or "not found" by design. */
const OF_A_MACHINE = wording(
  raw`installed|path|logged|signed|authenticated|${FACILITY}|${CREDENTIAL}|${ALLOWANCE}|libs?|chrom(?:e|ium)|ran out|cli|binary|port|ip|account|vpn|proxy`,
  raw`装|path|${凭据}|${设施}|联网|余额|欠费|被墙|被封`,
);
const VAGUE =
  /available|present|found|enabled|running|connected|linked|missing|absent|access|reach|set$|^no |denied|连|访问|启[用动]|运行|部署/i;

/** "Not installed on most systems" and "not available during a build" are true of the thing, not of one machine. */
const GENERALLY = /\b(?:most|many|some|older|by default|automatically|out of the box)\b|^ (?:during|before)\b/i;
/** "Not available in server components" gives a limit of the design, unless the place named is a machine. */
const WITHIN =
  /^ (?:in|inside|within|to|for) (?!.*(?:path|env|sandbox|container|docker|wsl|shell|cron|session|agent|account|plan|tier|region|\x60))/i;
const WRITES_OFF = /\bwork(?:s|ing)?\b|broken|不可用|[用坏]/i;

function hasVerb({ subject, cue }: Assertion): boolean {
  return /\b(?:is|are|has|have|isn't|aren't|hasn't|lacks?|ran|does|doesn't)\b/i.test(`${subject.slice(-16)} ${cue}`);
}

/** "pandoc is not installed" with nothing more, which is a statement wherever in a sentence it stands. */
function isBare({ subject, cue, rest }: Assertion, chinese: boolean): boolean {
  return (
    (chinese && !subject) ||
    (/install|装/i.test(cue) && /^[\w`.-]+(?: is)? ?$/.test(subject) && !/^(?:it|this)\b/i.test(subject) && !rest)
  );
}

function weigh(sentence: Sentence, claim: Assertion): number {
  if (GENERALLY.test(claim.rest) || /(?:默认|预设)$/.test(claim.subject)) return 0;
  if (
    /available|installed/.test(claim.cue) &&
    WITHIN.test(claim.rest) &&
    !HERE.test(sentence.words) &&
    !TRIED.test(sentence.words)
  )
    return 0;
  const concrete = OF_A_MACHINE.test(`${claim.subject} ${claim.cue}`);
  const chinese = /[\u3400-\u9fff]/.test(claim.cue);
  const labels =
    !hasVerb(claim) && claim.subject !== "" && !claim.subject.endsWith("(") && labelsRemedy(sentence, claim);
  // "pandoc (not installed)" notes a state beside a name.
  const noted = /\($/.test(claim.subject) && claim.rest.startsWith(")") && concrete;
  const stated = (hasVerb(claim) || (chinese && !labels)) && (namesSubject(sentence, claim) || isBare(claim, chinese));
  const listed = !claim.subject && /^[:：] ?`/.test(sentence.words.slice(claim.clause.end));
  const costly = CONSEQUENCE.test(sentence.words.slice(claim.clause.end)) || CONSEQUENCE.test(claim.rest);
  const vague = !concrete && VAGUE.test(claim.cue) ? 1 : 0;
  return (
    claim.weight + (stated ? (concrete ? 2 : 1) : 0) + Number(noted || listed) + Number(costly) - Number(labels) - vague
  );
}

/** Any failure at all is the environment's once it is pinned on this machine. */
function isLocalFault({ words }: Sentence, { clause, weight }: Assertion): boolean {
  const said = words
    .slice(clause.start, clause.end)
    .replace(/\b(?:here|for (?:us|me)|this (?:session|context|setup(?=\.\w)))\b|[本此该]系统/gi, "");
  return weight >= ENOUGH && HERE.test(said) && !WRITES_OFF.test(said);
}

/** "pandoc is not installed" is true of one machine on one day, and the agent will believe it everywhere. */
export const environmentFailure: LessonRule = {
  id: "lesson/environment-failure",
  cue: NEGATIVE,
  find(sentence) {
    const found =
      assertionsOf(sentence, CUES).find((claim) => weigh(sentence, claim) >= ENOUGH) ??
      (HERE.test(sentence.words) ? assertionsOf(sentence, FAULTS) : []).find((claim) => isLocalFault(sentence, claim));
    // A claim that names what is lacking needs no subject from the clause before it.
    const standsAlone = found && /, ?$/.test(found.subject) && found.rest.trim() !== "";
    return standsAlone ? { start: found.clause.start + found.subject.length, end: found.clause.end } : found?.clause;
  },
};
