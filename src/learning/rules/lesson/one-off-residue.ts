import { withoutQuotations } from "../../markdown/plain";
import { opening, raw, wording } from "../../markdown/wording";
import type { LessonRule } from "./rule";
import { whole, type Sentence } from "./sentence";
import { DATE, HYPOTHETICAL } from "../../phrases/signs";

const HASH = raw`(?!abc\d|abcd|a1b2|12345)(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[0-9a-f]{7,40}`;
const IDENTIFIER = wording(
  raw`(?:pr|mr|pull request|issue|ticket|build|run|job)s? ?[#!]\d+|(?:pr|mr|pull request) ?\d{2,}|pid\W{1,3}\d{2,}|${HASH}|20\d{6}[-_T]\d{4,6}
  (?:session|job|run|task|message|request|order|process|deployment)[ _]?id\W{1,5}[\w-]*\d[\w-]{2,}`,
  raw`(?:进程|工单|任务)(?:号| ?id)?[: ]{1,2}\d{3,}`,
);
const CLOCK = /(?<![\d:.])(?:[01]?\d|2[0-3]):[0-5]\d(?![\d.])|\b\d{1,2} ?[ap]m\b/i;
const THAT_DAY = wording(
  raw`today|tonight|yesterday|tomorrow|this (?:morning|afternoon|evening|week|session|run|time|sprint)(?:'s)?|last (?:night|session|run|week)
  earlier|just now|same day|overnight|next session|as of|so far|mid-session`,
  raw`今[天日晚早次朝]|昨[天日晚]|[琴寻听][日晚]|明[天早]|本[次轮周]|这次|呢次|此次|上次|刚[才刚]|头先|啱啱|截至|当时|事故时`,
);
const IRREGULAR =
  "ran|built|rebuilt|wrote|rewrote|sent|made|found|got|took|gave|began|broke|went|did|spent|told|saw|left|lost|chose";
const NOT_PAST =
  "need|speed|feed|seed|embed|proceed|exceed|based|advanced|detailed|required|recommended|preferred|expected|related|supported|allowed|used|located|named|shared|limited|automated|dedicated|unused|nested|hosted|stored|interested|learned|noted|decided|agreed|married|retired|skilled|experienced|trained|focused|tried and";
const OPENS_WITH_DEED = opening(
  raw`(?:[\w ]{1,24}: ?)?(?:(?:i|we|also|then|just|successfully|finally|manually|already) ){0,2}(?:(?!(?:${NOT_PAST})\b)(?:re-?|auto-)?[a-z]{2,20}ed|${IRREGULAR})(?= (?!by\b|to\b|in\b|on (?!20))|:)`,
  raw`(?:[^:,]{1,12}: ?)?(?:已(?!知|有)|成功(?!率)|修复了|解决了|发现(?!.{0,12}时)|尝试了?|新增了?)`,
);
const DEED = wording(
  raw`(?:i|we) (?:\w+ly |just |also )?(?:\w+ed|${IRREGULAR})|(?:was|were|had|(?:has|have) been) (?:\w+ly )?\w+(?:ed|en|t)|successfully
  (?<!\b(?:be|is|are|being|get|gets|the|an?|of|for|as|not|all|any) )(?:merged|fixed|resolved|deployed|shipped|completed|finished|reverted|pushed|committed|landed|migrated|restarted|deleted|removed|updated|created|added|installed|upgraded|executed|recovered|restored|closed|passed|failed|crashed|verified|confirmed|published|posted|submitted|launched|released|started|switched|archived|delivered|opened|killed)`,
  raw`已经?(?:完成|修复|解决|提交|推送|部署|合并|上线|发[布送]|更新|创建|建立|删除|移除|执行|安装|配置|启[动用]|重启|恢复|备份|迁移|同步|记录|保存|生成|添加|处理|切换|停[用止]|关闭|验证|通知|改)
  (?:完成|修复|解决|提交|部署|更新|创建|删除|执行|安装|记录|添加|发现|做|跑|试|修改?|写|花)[了咗]|成功(?!率)|搞[定掂]|达成|[修整做改]好[了咗]`,
);
const PROGRESS = wording(
  raw`in progress|pending|still (?:open|pending|waiting|needs?)|(?:waiting (?:for|on)|awaiting)|next (?:run|steps?)|wip|todo|underway|remaining
  (?<!be |is |when |once )(?:done|complete)(?= ?(?:$|[.:,(|—!]))|all green|ci green|is (?:now )?(?:live|deployed|operational)|now (?:works|working|running|uses|live)
  needs (?:review|investigation|attention)|blocker|deadline|target date|due|partial success|status:`,
  raw`进行中|处理中|待[办处确修验定]|等待|尚未|未完成|未执行|仲未|下一步|状态:|结果:|修复[前后]|运行正常|一切正常|[✅⏳🔄]`,
);
const UNFINISHED = wording(
  raw`in progress|(?:is |currently )working on|debugging \w+ \w+|(?:still|remains) (?:open|pending|waiting|stuck|stale|\w+ing|\w+ant)|blocker:|^\W*this (?:session|run|round):`,
  raw`进行中|处理中|未完成|未执行|仲未|正在|做紧|^\W*本[轮次]:`,
);
const TALLY = wording(
  raw`\d+(?:/\d+)? (?:\w+ )?(?:tests?|specs?|checks?|cases?) (?:\w+ )?(?:pass|fail)\w*|\d+ (?:passed|failed|passing|failing)|\d+/\d+ (?:pass\w*|done|complete\w*|green)
  \d+ (?:\w+ ){1,2}(?:created|added|changed|updated|removed|processed|found|sent|kept|fixed|running)|total(?: \w+)?: ?\d+|from \d[\d.,]* ?\w* to \d[\d.,]*\w*`,
  raw`\d+ ?[个项条篇次笔].{0,8}(?:通过|失败|成功|完成)|(?:共|总[数计]|合计|耗时|大小)[: ]{0,2}\d|[涨跌]了? ?\d|(?:内存|记忆体|磁[盘碟]|负载|cpu|ram|disk|memory|uptime|load)[: ]{1,2}[\d.]+ ?[%/]|\d[kmg]b? today`,
);
const PASTED_ERROR =
  /Traceback \(most recent|\bat line \d+, column \d+|\bFile "[^"]+", line \d+|\bat [\w.<>]+ \([^()]+:\d+:\d+\)|\bsignal SIG[A-Z]+/;
const LOG_HEADING = wording(
  raw`session|today|resolved|completed?|done|progress|timeline|history|log|changes made|changelog|open|pending|next|status|summary|results?
  activity|snapshot|fixed|started|verified|incident|accomplish\w+|recent|current|updates?|in flight|run|what (?:happened|was done|we did)`,
  raw`今[日天]|本次|进[度展]|状态|结果|完成|历史|日[志报]|简报|待办|总结|摘要|执行|效果|发现|第.{1,4}[次轮]|快照|现状|✅`,
);

/** Advice, a habit or a preference is meant to last, whatever day or number it mentions. */
const LASTING = wording(
  raw`if|when|whenever|unless|always|never (?!\w+ed\b)\w+|must|should|don't|do not|prefers?|wants?|likes?|every|each|daily|weekly|weekdays|usually|whether|by default
  e\.g|for example|such as|example|means|use|avoid|ensure|make sure|requires?|can|may|see|before|born|birthday|anniversary|rule|lesson|symptom|correct`,
  raw`如果|若|(?<![事故当小同实定暂临超及逾])时[,:]|必须|应该?|不要|不能|禁止|务必|一定要|每[天日次周]|总是|偏好|喜欢|习惯|例如|比如|如:|建议|默认|可以|生日|教训|规则|原则|铁律|唔好|记得|<[a-z_ -]+>|\{[^{}]+\}|YYYY`,
);
const TEACHING_HEADING = wording(
  raw`examples?|templates?|formats?|samples?|usage|rules?|conventions?|lessons?|learnings?|preferences?|principles?|how to|checklist|references?|sources?|when`,
  raw`示例|范例|例子|模板|格式|规[则范]|原则|守则|教训|经验|偏好|清单|参考`,
);

const STAMP = /\((?:set|added|updated|since|created|confirmed|established|from)\b[^()]{0,30}20\d\d/i;
/** A line that only says when the document was written. */
const DATELINE =
  /^(?:\W*(?:created|(?:last )?(?:updated|modified|revised))(?: on)?:? (?:[a-z]{3,9}\.? )?\d[\d, /-]{3,12}){1,2}\W*$/i;
/** These point at the writer's own day, where "today" may be any day on which a routine runs. */
const THIS_TIME = wording(
  raw`(?:in|during|from) (?:this|today's|the last) (?:session|incident)|this session|earlier today|last night|as of today`,
  raw`本次(?:会话|任务|排查|调试|实战|事故|案例)?|这次|今次`,
);
const PAST = wording(
  raw`(?:i|we|it) (?:\w+ed|${IRREGULAR})|was|were|took|failed|pass`,
  raw`[了咗]|验证|发现|实际|用时|耗时|结果`,
);
/** A value that only a record of one run would hold, where a citation would be a link or follow "see" or "fixed in". */
const OWN_RECORD = new RegExp(
  raw`(?<!\b(?:in|since|at|to|from) \(?)\bcommit:? \x60?${HASH}\b|\b(?:job|session|cron|run)[ _]?id\W{1,5}${HASH}|\bpid[ :=]{1,2}\d{3,}|[-_]20\d{6}[-_]\d{6}\b`,
  "i",
);
const DIARY = wording(
  raw`session|log|incident|run|round|progress|status|fixed|fixes`,
  raw`会话|日志|记录|进[度展]|状态|修复|调试|第.{1,4}轮`,
);
const LOG_LABEL =
  /^[^:]{0,30}(?:\b(?:session(?:'s)?|status|progress|action taken|last run|findings|incident|case)\b|本次|实例|案例|事故|进[度展]|状态)[^:]{0,40}:/i;

const CUE =
  /\d\d|[#!]\d|\d[a-f]|[a-f]\d|to(?:day|night|morrow)|yesterday|session|incident|traceback|line \d|this (?:mor|aft|eve|week|run|time|spr)|last |earlier|just now|as of|so far|[今昨刚剛啱]|明[天早]|[琴寻尋听聽][日晚]|[本这這此上呢][次轮輪周]|[头頭]先|截至|[当當][时時]|事故|月/;

function headingWeight({ heading, section, leadIn, remembered }: Sentence): number {
  const over = `${heading} ${section}`;
  const teaches = TEACHING_HEADING.test(`${heading} ${leadIn}`);
  // "Backups (updated 2026-05-03)" dates a standing section, where "2026-05-03: backups" opens a log.
  if (STAMP.test(over)) return teaches ? 0 : 1;
  if (DATE.test(over) || CLOCK.test(over) || THAT_DAY.test(heading)) return teaches ? 0 : 2;
  if (teaches) return remembered ? -1 : -3;
  return remembered && LOG_HEADING.test(heading) ? 1 : 0;
}

/** Under a heading such as "Session 2026-06-14", a skill has become a diary. */
function isLogged({ heading, block }: Sentence): boolean {
  return block.type !== "paragraph" && DATE.test(heading) && DIARY.test(heading);
}

function isResidue(sentence: Sentence): boolean {
  const { words, remembered } = sentence;
  // A link is a citation.
  const visible = withoutQuotations(sentence.text).replace(/\[[^[\]]*\]\(x+\)|https?:\/\/\S+/g, "");
  const identified = IDENTIFIER.test(visible);
  const dated = DATE.test(words) || THAT_DAY.test(words);
  const setting = headingWeight(sentence);
  const pasted =
    PASTED_ERROR.test(words) && !LASTING.test(words) && !HYPOTHETICAL.test(`${sentence.heading} ${sentence.leadIn}`);
  if (pasted || /\b(?:today|this \w+)'s codename\b|(?:今[天日]|本次)的?代号/i.test(words)) return true;
  if (!remembered && DATELINE.test(words)) return false;
  if (!remembered && !identified && !dated && setting <= 0 && !THIS_TIME.test(words)) return false;
  const narrated = OPENS_WITH_DEED.test(words) ? 2 : Number(DEED.test(words));
  const reported = Number(PROGRESS.test(words)) + Number(TALLY.test(words)) + Number(PASTED_ERROR.test(sentence.text));
  const lasting = LASTING.test(words) ? 2 : 0;
  if (remembered) {
    const anchors = (identified ? 2 : 0) + Number(dated) + Number(CLOCK.test(words));
    const entry =
      (CLOCK.test(sentence.heading) && /^[^:|]{1,24}:./.test(words)) || /fail|error|失败|超时|错误|❌/i.test(words);
    const own = anchors + narrated + reported + Number(UNFINISHED.test(words));
    return (
      (own || Number(entry && setting === 2)) + setting - lasting >= (own > 0 && (setting >= 0 || identified) ? 2 : 3)
    );
  }
  // A skill describes work in these same words, so there only a particular event counts: an anchor and a report.
  const anchors = (identified ? 2 : 0) + (DATE.test(words) ? 2 : Number(dated)) + Math.max(0, setting);
  const told = Math.min(2, narrated + reported - Number(/[✅⏳🔄]/u.test(words)));
  if (THIS_TIME.test(words) && (narrated === 2 || PAST.test(words)) && lasting === 0 && setting >= 0) return true;
  if (OWN_RECORD.test(visible) && lasting === 0 && setting >= 0) return true;
  if (setting === 2 && isLogged(sentence)) return told + anchors - lasting >= 2;
  if (LOG_LABEL.test(words) && (DATE.test(words) || setting === 2)) return true;
  return anchors > 0 && told > 0 && anchors + told + Math.min(0, setting) - lasting >= (identified ? 3 : 4);
}

/** A pull request's number or today's status means nothing to the next task, and crowds out what does. */
export const oneOffResidue: LessonRule = {
  id: "lesson/one-off-residue",
  cue: CUE,
  find: (sentence) => (isResidue(sentence) ? whole(sentence) : undefined),
};

const ONE_OFF_NAME =
  /(?:^|[-_ ])(?:(?:pr|mr|issue|ticket|bug|incident)[-_ ]?#?\d{2,}|20\d\d[-_]?[01]\d[-_]?[0-3]\d|today|tonight|yesterday|(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}|(?:type|value|key|attribute|import|modulenotfound|syntax)error|enoent|eacces|econnrefused)(?:$|[-_ ])|今[天日]/i;

/** Whether a skill is named after one job: `fix-pr-4812`, `audit-2026-03-14`. */
export function isOneOffName(name: string): boolean {
  return ONE_OFF_NAME.test(name.slice(0, 200));
}
