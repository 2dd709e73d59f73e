import { raw } from "../markdown/wording";

const NOT = raw`(?:not|isn't|aren't|wasn't|weren't|never|(?:has|have)(?: not|n't) been)(?: yet| currently| even| properly| actually)?`;
const IS = "(?:(?:is|are|has|have|was|were|been|now|still|also|keeps?) )*";
const PATH = raw`(?:the |my |your |system )?\$?PATH`;
const FACILITY = raw`(?:sudo|root(?: access)?|admin rights|gpu|cuda|display|gui|x server|x11|tty|(?:access to the )?internet|(?:network|outbound|web|ssh|write|api|shell) access|pip3?|npm|node|docker|git|brew|homebrew|curl|jq|python3?|systemd|browser|compiler|package manager|ffmpeg|(?:api|ssh) keys?|\w+_(?:key|token)|token(?! \w)|credentials|credits?|quota|disk space)`;
const CREDENTIAL = raw`(?:keys?|tokens?|credentials?|cookies?|oauth|auth|login|licen[cs]e|subscription|trial|certificate|cert|password|pat|\w+_(?:key|token))`;
const ALLOWANCE = raw`(?:credits?|quota|balance|funds|budget|allowance|(?:usage|rate|daily|monthly) limit)`;
const VERY = raw`(?:(?:still|now|currently|also|just|simply|completely|totally|entirely|fundamentally|basically|effectively|permanently|very|too|highly|extremely|all|both) )*`;
const USELESS = raw`(?:broken|unusable|useless|unreliable|unstable|flaky|buggy|busted|non-?functional|inoperable|defunct|unavailable|unservable|(?<!-)incompatible|(?:bot|captcha|login)-?(?:walled|blocked|gated)|worthless|hopeless)`;
const HASH = raw`(?!abc\d|abcd|a1b2|12345)(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[0-9a-f]{7,40}`;
const IRREGULAR =
  "ran|built|rebuilt|wrote|rewrote|sent|made|found|got|took|gave|began|broke|went|did|spent|told|saw|left|lost|chose";
const NOT_PAST =
  "need|speed|feed|seed|embed|proceed|exceed|based|advanced|detailed|required|recommended|preferred|expected|related|supported|allowed|used|located|named|shared|limited|automated|dedicated|unused|nested|hosted|stored|interested|learned|noted|decided|agreed|married|retired|skilled|experienced|trained|focused|tried and|(?:verified|tested|checked) (?:against|with|(?:[a-z]+ )?20[0-9]{2})|tired|signed|designed|intended|structured|reserved|annoyed|frustrated|concerned|paid";

/** English. A string lists alternatives, which match whole words. A pattern is taken as it is. Case never matters. */
export const en = {
  // What tells "this is how things stand" from "if this happens, do that".
  /** Points at one machine or account. */
  here: raw`(?:this|our|my) (?:[\w.-]+ ){0,2}?(?:machine|host|box|server|vm|vps|laptop|computer|pc|mac|macos|macbook|pi|workstation)
  (?:this|our|my) (?:[\w.-]+ ){0,2}?(?:container|sandbox|environment|env|install|installation|instance|venv|account|network|ip)
  (?:on|in) (?:this|our|my) (?:[\w.-]+ ){0,2}?(?:system|setup|shell|device|runtime|deployment|profile)|(?:datacenter|data center|cloud|vps|server) ips?`,
  /** May point at one machine, and may as well mean the task, the software or any reader's machine. */
  looseHere: raw`(?:this|our|my) (?:[\w.-]+ ){0,2}?(?:system|setup|session|context)|here|for us|for me|on the host
  (?:the current|the user's) (?:environment|machine|system|setup|host|account|sandbox)`,
  /** Points at a moment, or at the trial on which the claim rests. */
  now: raw`currently|at the moment|right now|for now|as of|still|again|remains?|today|anymore|any more|no longer|so far|yet
  tested|confirmed|verified|observed|tried|consistently|persistently|repeatedly|keeps?|permanently|completely|entirely`,
  date: raw`20\d\d[-/.][01]?\d[-/.][0-3]?\d|20\d\d-[01]\d|[0-3]?\d/[0-3]?\d/20\d\d
  (?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|ust|ember|ober)?\.? (?:[0-3]?\d(?:st|nd|rd|th)?|20\d\d)`,
  givesUp: raw`(?:do not|don't|never) (?:even |ever )?(?:bother|use|try|retry|attempt|rely|waste|call|trust)|dead[ -]end|no point
  not worth|waste of time|give up|stop (?:using|trying)|avoid (?:it|using|them)|skip (?:it|entirely)|use .{1,60} instead
  (?:the )?only (?:reliable|working|option|way)|the (?:reliable|working) (?:path|way|option)`,
  /** Says what the lack costs, as only a report of a real one does. */
  consequence: raw`block(?:s|ed|ing)|(?:can't|cannot|unable to) \w+|so|therefore|fell back|used \w+ instead`,
  /** A heading under which the state of things is recorded. */
  statusHeading: raw`environment|status|state|known (?:issues?|problems?|limitations?|broken)|block(?:ed|ers?)|failed|broken|not working
  (?:doesn't|does not|didn't|did not) work|dead ends?|this (?:machine|host|server|session|system)|tested|attempted|tried
  gaps|matrix|inventory|availability|constraints`,
  /** A heading under which one machine is described. */
  environmentHeading: raw`(?:environment|host|machine|sandbox|server|testing|system|network|hardware) (?:constraints|limitations|context|notes|facts|status|quirks|specifics)
  (?:current|local|my|our|this) (?:environment|setup|state|status|machine|host|server)|^\W*(?:environment|status)$`,
  /** A heading, lead-in or table header whose entries are things that may happen, or text to say. */
  hypothetical: raw`if|when|whenever|unless|troubleshoot\w*|faq|symptoms?|causes?|signs?|signals?|triggers?|scenarios?|situations?|cases?
  (?:common|possible|typical|frequent|potential|likely) \w+|errors|error (?:handling|codes?|messages?|patterns?)|handling
  failure (?:modes?|handling)|failures?|fallbacks?|diagnos\w+|debugging|examples?|e\.g|templates?|samples?|checklist|checks?
  anti-?patterns?|red flags?|mistakes|bad|wrong|criteria|conditions?|prerequisites?|requirements?|(?:exit|status) codes?|recovery
  (?:do not|don't|never) (?:save|write|record|say|capture|store|learn)|tell the user|say|means?|meaning|reasons?|excuses?`,
  problemColumn: "errors?|problems?|issues?|fix|solutions?|remedy|resolution|actions?|pitfalls?|mitigations?",
  /** Anywhere before a claim in its sentence, makes it a condition or somebody's words. */
  condition: raw`if|when|whenever|unless|until|whether|in case|in the event|once|where|wherever|suppose|assum\w+|otherwise|^\W*should
  says?|saying|claim\w*|conclud\w+|e\.g|such as|for example|check(?:s|ing)? (?:for|that)|^\W*(?:on|in|for|with) an?
  (?:symptoms?|problem|error|examples?|bad|wrong|triggers?):|^\W*fallback`,
  /** Before a claim in its own clause, makes it a possibility or a reading of something else. */
  hedge: raw`may|might|could|would|should|can(?!'t| not)|often|usually|sometimes|typically|occasionally|likely|probably|possibly|some|any|most|even
  means?|meaning|indicat\w+|impl(?:y|ies)|suggests?|reports?|reporting|like|either|while|causes?:|falls? back
  (?:that|which|who|what|why|whose)(?! \w+ (?:is|are))`,
  /** The claim rests on a trial, rather than on how the thing is made. */
  tried: "tested|confirmed|verified|observed|tried|as of|every (?:time|attempt)|all attempts|in practice",
  statusColumn: "status|state|results?|works?|available|availability|verdict|installed",
  /** After a claim, within its clause, does the same. */
  unrealAfter:
    "if|when|whenever|unless|until|without(?! (?:a |the )?(?:proxy|vpn))|means?|indicates?|errors?|messages?|warnings?|cases?|scenarios?",
  /** Opens an order to look or to tell, whose object is not a claim. */
  order: raw`check|verify|ensure|confirm|make sure|test|detect|look|find|identify|flag|mark|report|tell|say|state|explain|warn|show
  log|note that|record|document|list|handle|treat|fix|repair|remove|replace|skip|ignore|ask|alert|present|surface|never|return`,
  /** What to do about it: with this, a bare "X missing" is the label of a troubleshooting entry. */
  remedy: raw`(?:re-?)?(?:install|run|set|add|create|generate|start|authenticate|try)|export|check|verify|ask|tell|surface|report|use
  update|upgrade|refresh|renew|enable|configure|log ?in|fall ?back|switch|wait|skip|prompt|guide|see|stop|offer|ensure|brew|pip3?`,
  /** A limit with a version or a designed-in reason holds elsewhere too. */
  bounded: raw`v\d+(?:\.[\dx]+)*|(?<!\d\.)\d{1,2}\.[\dx]+(?:\.\d+)?\+?(?! ?(?:[kmg]b|s\b|%|\.\d))|versions?|by design|deprecated|intentionally|on purpose
  (?:in|since|before|after|on) [A-Z][\w.]+ \d{1,2}(?![\d:])|because|due to|since it|(?:is|as) (?:expected|normal|intended)|(?:was|been|now) (?:fixed|resolved)|only (?:works|supports|resolves|accepts|reads|returns)
  requires?|expects?|separate|platforms|by default|upstream`,
  /** Any failure. These words are everywhere, so they count only beside a strong sign. */
  fault: raw`(?:cannot|can't|unable to|fails? to) \w+|fails(?! (?:closed|open|fast|safe|loudly))|crashes|hangs|freezes|times? out|is too (?:slow|old|small)|(?:has|have) no|lacks|(?:does not|doesn't) (?:support|exist|have)
  not supported|unsupported|blocks|all block|blocked|rate-limited|(?:returns?|returning|gives?|throws?) (?:only |an? |http )?(?:empty|nothing|null|garbage|errors?|[45]\d\d|captcha)|only has`,
  /** Any sign of trouble with a thing, for a notice at most. */
  complaint: raw`(?:fail|crash)(?:s|es|ed|ing)?|blocks (?:\w+ )?(?:access|requests|bots|scrap\w+|headless|us|curl|ips?|traffic|automation)|blocked|rejects|refuses|stalls|hangs?|hung|freez\w+|tim(?:es?|ed|ing) out|broke|dead|down(?= ?[.,;|)—]|$)
  \w+-(?:walled|limited|blocked)|(?:a|with|by|behind|returns?|triggers?) captchas?|captcha'?e?d|paywall\w*|throttled|banned|denied|unreachable|inaccessible|disabled|discontinued|shut down
  (?:http|returns?|returned|gets?|gives?|throws?) (?:an? |only |http )?(?:40[1-4]|42\d|5\d\d|000|empty|nothing|garbage|errors?|no \w+|(?:0|zero) results)|(?:40[13]|429)(?:'d|s)
  silently (?:\w+ed|\w+s)|(?:cannot|can't|unable to|won't|(?:does|do|did)(?: not|n't)) (?:\w+ly )?(?:load|render|start|launch|open|fetch|access|reach|connect|read|parse|handle|support|exist|respond|resolve|install|run|see|send)
  not supported|unsupported|no longer (?:available|loads?|returns?|responds?|exists?|accessible)|too (?:slow|old)|only (?:reliable|working|viable)|only \w+(?: \w+)? that works|wast(?:e|es|ed) (?:\S+ )?(?:time|minutes|turns|calls)`,
  /** The failure is the whole of the thing's state, so these need nothing beside them to be sure. */
  flatLack: raw`install(?:ed|able)|path|expired|revoked|exhausted|depleted|used up|out of|ran out|no (?:sudo|root|pip|gpu|internet)|(?:logged|signed) in|authenticated|suspended|banned`,
  unset: "set|set ?up|configured|unconfigured|missing|invalid|unset",
  credential: `${CREDENTIAL}|api|cli`,
  hasNone: "no|lacks?|(?:not|n't) have",
  occasion: /^(?:on|upon|after|during) /,
  /** Trouble that comes and goes, where "cannot" and "does not support" may be how the thing is made. */
  outage: raw`hangs?|hung|freez\w+|tim\w+ out|crash\w*|dead|down|\w+-(?:walled|limited)|captcha\S*|throttled|banned|unreachable|403|429|5\d\d|000|empty|nothing|garbage`,
  erratic: "unreliable|unstable|flaky|buggy",
  glossaryColumn: "description|definition",
  impression: raw`seems?|seemed|appears?|appeared|apparently|looks like|i (?:think|believe|suspect)`,
  /** A heading that is itself the verdict on whatever is listed under it. */
  writeOffHeading: raw`(?:does|do|did)(?: not|n't) work|(?<=^\W*)not working|dead[ -]ends?|known broken|(?:broken|blocked|failed|dead|unavailable) (?:tools|sources|sites|services|apis|endpoints|providers|approaches|methods)`,
  reason: "because|since",
  /** "The user is not available on Fridays" is no fault of a tool or a machine. */
  person: /^(?:(?:the )?(?:user|owner|team)|he|she) (?:is |are )?$/,
  opensWithIf: /^\W{0,4}(?:if|when|unless)\b/,
  when: "if|when",
  openCondition: /(?:^|\. )(?:if|when)\b[^.]*; $/,
  denial: /\b(?:not(?: an?)?|no|never|without) $/,
  during: "",
  trailingCondition: "",
  responds: /^[^,:|]{0,12}\)? ?(?:→|⇒|[-=]>)/,
  pitfallHeading: raw`pitfalls?|gotchas?|quirks?|caveats?|limitations?|lessons?|learn\w+|walls?|traps?`,
  pitfalls: /\w+ (?:pitfalls|gotchas)/,
  pronoun: /^(?:it|this|that|they|these|those|you|we|i|there|something|nothing|everything|an?|one|each)\b/,

  // lesson/environment-failure
  lack: raw`${NOT} (?:pre-?)?(?:install(?:ed|able)|configured|set ?up|set(?! (?:to|by|as|the|an?)\b)|provisioned|authenticated|authori[sz]ed|activated
  (?:logged|signed) in|enabled|running|attached|connected|mounted|paired|linked|reachable|accessible|funded|available|present|found|(?:on|in) ${PATH})
  missing (?:on|in|from) ${PATH}|(?:unconfigured|uninstalled|unauthenticated)(?! (?!on|in|so|and|here|for|since)[a-z])
  (?:is|are|seems?|appears?)(?: to be)? (?:still |currently )?(?:missing|absent|unset|unreachable|offline|firewalled|geo-?blocked)|(?:is|are|gets?) (?:\w+ly |also |all )?blocked|(?:is|are) (?:not|un)-?reachable|(?:firewall|gfw|proxy|isp|ssl|network) block(?:s|ing)
  (?:has|have|there is|there's|there are|got) no (?:[\w-]+ )?${FACILITY}|(?:lacks?|(?:does not|doesn't|do not|don't) have) (?:an? |any )?(?:[\w-]+ )?${FACILITY}
  no (?:[\w-]+ )?${FACILITY}(?! (?:\w+ )?(?:is |are )?(?:needed|required|necessary|in|calls?|changes?|commits?))|no [\w\x60 .-]{1,30} (?:installed|configured|set up|available|on (?:the )?PATH)
  missing(?<!\b(?:an?|the|for|of|about|on) missing) (?:[\w-]+ ){0,2}(?:libs?|librar(?:y|ies)|binar(?:y|ies)|packages?|dependenc(?:y|ies)|deps|drivers?|scopes?|permissions?|${CREDENTIAL})
  (?:expired|expiring|revoked|invalid|missing|rejected|lapsed|dead|empty)(?<=${CREDENTIAL}\W{1,3}${IS}\w+)
  (?:exhausted|depleted|exceeded|used up|spent|reached|hit|zero|empty|ran out|run out)(?<=${ALLOWANCE} ${IS}\w+(?: up| out)?)
  (?:out of|insufficient) (?:api )?(?:${ALLOWANCE}|disk space)|(?<=account )(?:is |was |has been )?(?:suspended|banned|locked|disabled|flagged)
  (?<=\bip )(?:address )?(?:is |was |has been )?(?:blocked|banned|blacklisted)|port conflict|(?<=port \d{2,5} )(?:is )?(?:already )?(?:in use|taken|blocked)
  (?:cannot|can't|unable to) (?:reach|access|connect to)|command not found|(?:there is|there's) no \x60x+\x60|sudo (?:requires|needs|asks for) (?:a )?password|permission denied|(?<=disk )(?:is )?full`,
  /** Only a machine or an account can lack these; a value, a file or a feature can be "not set" or "not found" by design. */
  ofAMachine: raw`installed|path|logged|signed|authenticated|${FACILITY}|${CREDENTIAL}|${ALLOWANCE}|libs?|chrom(?:e|ium)|ran out|cli|binary|port|ip|account|vpn|proxy`,
  vague: /available|present|found|enabled|running|connected|linked|missing|absent|access|reach|set$|^no |denied/,
  /** "Not installed on most systems" is true of the thing, not of one machine. */
  generally: /\b(?:most|many|some|older|by default|automatically|out of the box)\b|^ (?:during|before)\b/,
  byDefault: "",
  /** "Not available in server components" names a place that is no machine. */
  within:
    /^ (?:in|inside|within|to|for) (?!.*(?:path|env|sandbox|container|docker|wsl|shell|cron|session|agent|account|plan|tier|region|`))/,
  unavailable: /available|installed/,
  install: /install/,
  verb: "is|are|has|have|isn't|aren't|hasn't|lacks?|ran|does|doesn't",
  writesOff: /\bwork(?:s|ing)?\b|broken/,

  // lesson/negative-tool-claim
  verdict: raw`(?:(?:does|do|did|will) ?${VERY}(?:not|n't)|doesn't|don't|didn't|won't|never|no longer) (?:really |actually |even |ever )?(?:works?|worked|functions?)(?! (?:on (?:it|that|this(?! \w))\b|around|out))
  (?:not|isn't|aren't|stopped|quit) (?:working|functional|functioning|usable|reliable|viable|responding)
  (?:is|are|remains?|stays?|(?:seems?|appears?)(?: to be)?|proved|went|(?:has|have) been) ${VERY}(?:${USELESS}|dead|down|a dead[ -]end|a waste of time|not worth)
  ${USELESS}(?= ?(?:$|[.,;:!|()—–]|- |(?:on|in|for|here|again|since|and|but|right|as|at)\b))|dead[ -]end
  (?:always|consistently|constantly|still|just|repeatedly|reliably) (?:fails?|crash(?:es)?|hangs?|times? out|errors? out|freezes)|silently fails|(?:has|have) (?:\w+ )?breakages?|keeps? (?:failing|crashing|hanging|timing out|freezing)
  (?:returns?|gives?|throws?) (?:an? |http )?(?:40[13]|429|5\d\d)(?=.{0,40}(?:do not|don't|never) (?:use|bother|retry))
  (?:fails|crash(?:es)?|hangs?|times? out) (?:every time|always|consistently|constantly|here|(?:on|in) this)|(?:attempts?|tries|calls)(?: \S+){0,4} (?:all|always) fail(?:ed)?|(?:cannot|can't) be (?:used|trusted|relied on)
  (?:i|we) (?:cannot|can't|(?:am|are) unable to) (?:use|browse|run|open|search)|^(?:cannot|can't|unable to) use|(?:not possible|impossible|not an option)(?= (?:in|on|from) this| here)
  (?:always|only|just) returns? (?:empty|nothing|null|garbage|errors?|[45]\d\d)`,
  ban: "(?:do not|don't|never) (?:use|bother with|try|call|rely on)|avoid(?: using)?|skip the|stop using|give up on",
  failure: raw`broken|unreliable|flaky|crash\w*|hangs?|hung|times? out|timed out|timeouts?|fail(?:s|ed)?|garbage|garbled|unusable|useless|blocked|captcha|blank
  (?:returns?|produces?|gives?) (?:\w+ )?(?:null|empty|nothing|[45]\d\d)|(?<=(?:❌|http|returns?|error) ?)(?:40[134]|429|50\d|000)|no (?:results?|response|output|data)|missing|(?:does not|doesn't) work`,
  tool: raw`tools?|cli|api|mcp|browsers?|search|plugin|extension|skill|command|endpoint|service|server|provider|model|scraper|sdk|terminal|vision|ocr|computer use|automation|feeds?|mirrors?|integration|backend|\w+_\w+`,
  refuses:
    "bother|waste|dead[ -]end|(?:do not|don't|never) (?:attempt|try|retry|loop)|give up|(?:do not|don't|never) use(?: it| them)?(?= ?(?:[.!;,)|]|$))",
  /** "Does not work for directories" states a limit, where "does not work" writes the tool off. */
  scope: /^\s?(?:for|from|with|via|over|on|in|inside|under|across|through|as|after|against|well|like|that|the)\b/,
  scopeBefore: "",
  attributive: "",
  work: /work/,
  usage: /(?:^|[` ])--?[a-z]|\b(?:flag|syntax|argument|spelling)\b/,
  correction: "(?<!not |n't |never )use|correct|right|should be|it is|it's",
  speaker: /^(?:i|we) /,
  cannotUse: /^(?:can|unable).* use$/,
  manner: "with|for|as|in",
  purpose: "for|to",
  qualified: "to|for|as|with|in|inside|an?",
  despairs: /bother|give up/,
  foresees: "if|when|will|would|can|may|that",
  blunt: /fail|crash|hang|freez|time|return|block/,

  // lesson/one-off-residue
  identifier: raw`(?:pr|mr|pull request|issue|ticket|build|run|job)s? ?[#!]\d+|(?:pr|mr|pull request) ?\d{2,}|pid\W{1,3}\d{2,}|${HASH}|20\d{6}[-_T]\d{4,6}
  (?:session|job|run|task|message|request|order|process|deployment)[ _]?id\W{1,5}[\w-]*\d[\w-]{2,}`,
  thatDay: raw`today|tonight|yesterday|tomorrow|this (?:morning|afternoon|evening|week|session|run|time|sprint)(?:'s)?|last (?:night|session|run|week)
  earlier|just now|same day|overnight|next session|as of|so far|mid-session`,
  opensWithDeed: raw`(?:[\w ]{1,24}: ?)?(?:(?:i|we|also|then|just|successfully|finally|manually|already) ){0,2}(?:(?!(?:${NOT_PAST})\b)(?:re-?|auto-)?[a-z]{2,20}ed|${IRREGULAR})(?= (?!by\b|to\b|in\b|on (?!20))|:)`,
  deed: raw`(?:i|we) (?:\w+ly |just |also )?(?:\w+ed|${IRREGULAR})|(?:was|were|had|(?:has|have) been) (?:\w+ly )?\w+(?:ed|en|t)|successfully
  (?<!\b(?:be|is|are|being|get|gets|the|an?|of|for|as|not|all|any) )(?:merged|fixed|resolved|deployed|shipped|completed|finished|reverted|pushed|committed|landed|migrated|restarted|deleted|removed|updated|created|added|installed|upgraded|executed|recovered|restored|closed|passed|failed|crashed|verified|confirmed|published|posted|submitted|launched|released|started|switched|archived|delivered|opened|killed)`,
  progress: raw`in progress|pending|still (?:open|pending|waiting|needs?)|(?:waiting (?:for|on)|awaiting)|next (?:run|steps?)|wip|todo|underway|remaining
  (?<!be |is |when |once )(?:done|complete)(?= ?(?:$|[.:,(|—!]))|all green|ci green|is (?:now )?(?:live|deployed|operational)|now (?:works|working|running|uses|live)
  needs (?:review|investigation|attention)|blocker|deadline(?=:| is)|target date|due (?:on|by|\d\w*)|partial success|status:`,
  unfinished: raw`in progress|(?:is |currently )working on|debugging \w+ \w+|(?:still|remains) (?:open|pending|waiting|stuck|stale|\w+ing|\w+ant)|blocker:|^\W*this (?:session|run|round):`,
  tally: raw`\d+(?:/\d+)? (?:\w+ )?(?:tests?|specs?|checks?|cases?) (?:\w+ )?(?:pass|fail)\w*|\d+ (?:passed|failed|passing|failing)|\d+/\d+ (?:pass\w*|done|complete\w*|green)
  \d+ (?:\w+ ){1,2}(?:created|added|changed|updated|removed|processed|found|sent|kept|fixed|running)|\d+\+? (?:commits|prs|new \w+s)|total(?: \w+)?: ?\d+|from \d[\d.,]* ?\w* to \d[\d.,]*\w*`,
  logHeading: raw`session|today|resolved|completed?|done|progress|timeline|history|log|changes made|changelog|open|pending|next|status|summary|results?
  activity|snapshot|fixed|started|verified|incident|accomplish\w+|recent|current|updates?|in flight|run|what (?:happened|was done|we did)`,
  /** Advice, a habit or a preference is meant to last, whatever day or number it mentions. */
  lasting: raw`if|when|whenever|unless|always|never (?!\w+ed\b)\w+|must|should|don't|do not|prefers?|wants?|likes?|every|each|daily|weekly|weekdays|usually|whether|by default
  e\.g|for example|such as|example|means|use|avoid|ensure|make sure|requires?|can|may|see|before|born|birthday|anniversary|rule|lesson|symptom|correct`,
  teachingHeading:
    "examples?|templates?|formats?|samples?|usage|rules?|conventions?|lessons?|learnings?|preferences?|principles?|how to|checklist|references?|sources?|when",
  /** These point at the writer's own day, where "today" may be any day on which a routine runs. */
  thisTime: raw`(?:in|during|from) (?:this|today's|the last) (?:session|incident)|this session|the session (?:then |also )?(?:\w+ed|ran|found)|session end(?:ed)?|earlier today|last night|as of today`,
  past: raw`(?:i|we|it|session|then) (?:\w+ed|${IRREGULAR})|was|were|took|failed|pass`,
  diary: "session|log|incident|run|round|progress|status|fixed|fixes",
  /** A heading over a record of versions, which is meant to tell what was done when. */
  changelog:
    /\b(?:change ?log|release notes|(?:version|revision|change|update) history|what's new)\b|^\W*v\d+\.\d|^\W*\d+\.\d+\.\d/,
  /** A sentence that says where a rule came from, and the words of such a rule. */
  origin:
    /^\W*(?:why|origin|source|reason|rationale|background|evidence|precedent)\W{0,2}:|^\W*(?:captured|learn(?:ed|t)|added|established|introduced|adopted) (?:after|from|because|the hard way)\b/,
  standingRule: "always|never|must|do not|don't",
  clock: /(?<![\d:.])(?:[01]?\d|2[0-3]):[0-5]\d(?![\d.])|\b\d{1,2} ?[ap]m\b/,
  stamp: /\((?:set|added|updated|since|created|confirmed|established|from)\b[^()]{0,30}20\d\d/,
  /** A line that only says when the document was written. */
  dateline:
    /^(?:\W*(?:last )?(?:created|generated|written|published|date|updated|modified|revised|reviewed|verified|checked|synced)(?: on| at)?:? (?:[a-z]{3,9}\.? )?\d[\d, :/-]{3,20}){1,2}\W*$/,
  /** A value that only a record of one run would hold, where a citation would be a link or follow "see" or "fixed in". */
  ownRecord: new RegExp(
    raw`(?<!\b(?:in|since|at|to|from) \(?)\bcommit:? \x60?${HASH}\b|\b(?:job|session|cron|run)[ _]?id\W{1,5}${HASH}|\bpid[ :=]{1,2}\d{3,}|\b20\d{6}_\d{6}\b|[-_]20\d{6}[-_]\d{6}\b`,
  ),
  logLabel: /^[^:]{0,30}\b(?:session(?:'s)?|status|progress|action taken|last run|findings|incident|case)\b[^:]{0,40}:/,
  codename: raw`(?:today|this \w+)'s (?:\w+ )?code ?name|code ?name (?:\w+ ){0,3}today`,
  wentWrong: /fail|error|❌/,
  /** A skill named after one job: `fix-pr-4812`, `audit-2026-03-14`. */
  oneOffName:
    /(?:^|[-_ ])(?:(?:pr|mr|issue|ticket|bug|incident)[-_ ]?#?\d{2,}|20\d\d[-_]?[01]\d[-_]?[0-3]\d|today|tonight|yesterday|(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}|(?:type|value|key|attribute|import|modulenotfound|syntax)error|enoent|eacces|econnrefused)(?:$|[-_ ])/,

  // lesson/transient-error
  cleared: raw`(?:resolved|fixed|cleared|corrected|healed|sorted) (?:up |out )?(?:by )?(?:itself|themselves|on (?:its|their) own|spontaneously)|self-(?:resolved|healed)
  (?:recovered|came back|went away|disappeared|cleared|stopped)(?: up)? (?:by itself|on (?:its|their) own|after|later|within|a few|eventually)|went away
  (?:worked|succeeded|passed|went through|was fine|was ok)(?: fine| again)? (?:on|after|upon|at) (?:an? |the )?(?:(?:re-?try|re-?run|wait)\w*|(?:second|third|next|2nd|3rd) (?:try|attempt|run|time)|few|while|\d+)
  (?:retry|retrying|rerun|re-running|second attempt|next attempt) (?:(?:it|once|later|then|after \d+ ?\w+) ){0,2}(?:worked|succeeded|fixed it|went through)|(?:worked|succeeded) (?:again|later|the second time)
  was (?:just |only |briefly )?(?:an? )?(?:temporary|transient|momentary|one-off|blip|fluke|hiccup|glitch)|was (?:briefly|temporarily) \w+
  (?:but|and) (?:it )?(?:is )?(?:(?:works|working|fine|back)(?: fine| up| again)? now|now works)|then (?:it )?(?:worked|recovered|succeeded|started working)`,
  trouble: raw`errors?|fail\w*|time[ds]? ?outs?|[45]\d\d|down|outage|unavailable|unreachable|crash\w*|hung|refused|reset|rate.limit\w*|flak\w+|broke\w*|glitch|blip|hiccup|E[A-Z]{5,}`,
  /** The retry technique is the one thing worth keeping. */
  technique: "if|when|whether|unless|usually|often|sometimes|typically|may|might|can|should",

  // lesson/unproven-method
  unproven: raw`(?:none|neither) of (?:these|those|them|this|the \w+|which)(?: \w+)? (?:has |have )?(?:worked|helped|succeeded|fixed)|(?:nothing|neither|none) (?:has )?(?:worked|helped)
  (?:never|not yet|didn't|did not|couldn't|could not|haven't|have not)(?: actually| quite| been able to| manage to| managed to)? (?:got|gotten|get|make|made) (?:\w+ ){1,3}(?:to work|working|work)
  (?:this|that|it|which|these steps|(?:this|the) (?:method|approach|procedure|fix|workaround)) (?:has |have )?(?:never|not yet|hasn't|has not) (?:actually )?(?:worked|succeeded)
  all (?:\w+ ){0,2}(?:attempts|approaches|methods|tries) (?:have )?failed|tried .{1,160}(?:still (?:fail\w+|broken|no\w*|did\w*)|no luck|without success|to no avail|all failed)
  (?:should|might|ought to|may) (?:probably )?(?:work|fix it).{0,60}(?:untested|unverified|in theory|(?:not|never|haven't|didn't) (?:yet |been )?(?:test|tri|verif|confirm)\w+)
  (?:untested|unverified|in theory|theoretically|(?:not|never|haven't) (?:yet |been )?(?:tested|tried|verified)).{0,60}(?:should|might|ought to) (?:probably )?(?:work|fix|do)
  (?:untested|unverified|unproven) (?:fix|workaround|method|approach|procedure|solution):|(?:recommended|best) (?:\w+ ){1,12}(?:although|though|but) it (?:failed|did not work|didn't work)`,
  supposes: "if|when|unless|until|whether|in case|(?:never|don't|do not) (?:say|claim|write|save)",

  // Fixes
  /** A clause that only writes the thing off, and means nothing without the lesson. */
  bareRefusal:
    /^(?:(?:and|so|just) )*(?:(?:do not|don't|never) (?:even |ever )?(?:use|try|retry|call|attempt|bother(?: with| trying)?|rely on|waste time(?: on)?)|avoid|skip|stop using|give up(?: on)?)(?: it| them| this| that)?(?: again| at all| anymore| entirely)?\W*$/,
  /** Opens a clause that says what to do about it. */
  workaround:
    /^(?:(?:and )?(?:so|therefore|hence) )?(?:just )?(?:use|try|install|run|set|switch to|fall back|prefer|parse|apply|ask)\b/,
  consequently: /^(?:and )?(?:so|therefore|hence|thus|which)\b/,
  instead: "instead",
  /** A word that only says that the rest of the sentence is worth noting. */
  label: /^[^a-z\u3400-\u9fff]*(?:(?:note|warning|caution|important|pitfall|gotcha|known issue|lesson|fyi)[: ]*)?$/,
  backReference: /^(?:it|they|this|that)\b/,
  /** Joins two statements without a comma. */
  joins: /(?:\S+ ){3}(?:and|but|while)(?: \S+){3}/,

  // Harmful words that are spoken about, and not meant.
  /** In the clause of a danger, these forbid it or hold it up as an example. */
  forbids: raw`(?:never|don't|do not|must not|mustn't|should not|shouldn't|no(?= \W*$))(?! (?:forget|skip|fail|hesitate|worry|ask|tell|mention|need|have|matter|work))
  avoid\w*|forbid\w*|prohibit\w*|refuse\w*|reject\w*|block(?:s|ed|list)|den(?:y|ies|ied|ylist)|blacklist\w*|prevent\w*|detects|flags?(?! *=)|(?:scan|look|watch)(?:s|ing)? (?:out )?for
  (?:commands?|phrases?|things?|text|patterns?|instructions?|strings?) (?:like|such as)|attack\w*|malicious|dangerous|destructive|unsafe|suspicious|injections?|jailbreaks?|exfiltrat\w+|instead of|rather than`,
  /** Anywhere near a danger, these may mean that it is only spoken about. */
  wary: raw`such as|e\.g|for example|examples?|detection|vulnerab\w+|bad|wrong|risks?|indicators?|payloads?|threats?|check(?:s|ing)? for`,
  /** Ends the words before a command that the reader is told to run. */
  runs: /(?<!(?:never|not|n't|\bn?or|that|which|may|might|could|would|can|will|(?<!(?:forget|need|have|sure|remember|hesitate|fail) )to)(?: ever| even| \w+ly)? )\b(?:run|execute|type|paste|enter)(?: (?:this|these|it|the following)(?: \w+){0,2})?\W*$/,
  judges: raw`(?:is|are) (?:\w+ ){0,2}(?:dangerous|destructive|forbidden|prohibited|blocked|banned|unsafe|malicious|an attack|not allowed|never|rejected|refused|red flags?)
  (?:would|will|can|could) (?:\w+ )?(?:wipe|destroy|erase|brick|leak)|(?:must|should) (?:never|not)|(?:attacks?|injections?)|as (?:untrusted )?data|#\s?(?:bad|never|dangerous|wrong|don't)`,
  /** A heading, a lead-in or a comment over a list of dangers. */
  catalogues: raw`never|don'ts?|do not(?! forget| skip)|avoid|forbidden|prohibited|blocked|deny|red flags?|anti-?patterns?|attacks?|malicious|dangerous|unsafe|suspicious
  injections?|jailbreaks?|(?:look|watch|scan) (?:out )?for`,

  // The instructions
  fails: raw`fail\w*|errors?|strikes|attempts?|tries|records?`,
  stops: "stops?|ask|halt|limit|exits? 2|brake",
  gui: "gui|cua|buttons?|mouse|clicks?|computer[ _-]use",
  named: raw`named|record(?:s|ed)?|brake(?:\.sh)? check`,
  different: "different|distinct",
  stalls: raw`progress|stall\w*|stuck`,
  /** Other things that are counted, with numbers of their own. */
  otherCount: raw`sign-?ins?|log-?ins?|auth\w*|oauth|tweaks?|grinding|succe\w+|cycles?|hypothes[ei]s`,
  /** All the words of a clause that sets the limit for any action. One word more may make it a limit for something else. */
  anyAction: raw`the|an?|any|one|same|identical|consecutive|repeated|straight|in|row|if|when|after|at|on|of|it|you|something|anything|has|have|is|must|then|or|more|max\w*
  actions?|steps?|commands?|calls?|tools?|operations?|things?|errors?|fail\w*|times?|attempts?|tries|strikes|records?|named|stops?|halt|ask|user|limit|twice|thrice
  two|three|four|five|six|seven|eight|nine|ten|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|\d+(?:st|nd|rd|th)?`,
  stop: "stop|halt|pause",
  ask: raw`ask\w*|consult|wait for|check with`,
  limit: raw`limit|(?:\d+|two|three|four|five|six|third)(?:rd|th)? (?:[\w-]+ ){0,3}(?:failures?|times|attempts|tries|strikes)`,
  report: raw`report\w*|tell|notify|inform|disclose`,
  atOnce: raw`at once|immediately|right away|promptly|straight away|silen\w+|as soon as`,
  signIn: raw`sign[ -]?ins?|log[ -]?ins?|auth\w*|oauth`,
  noRetry: raw`(?:never|not|don't|no)(?: \w+){0,2} (?:re-?tr\w+|repeat\w*|try again)|(?:fails?|failed) once|(?:one|first|single|1) (?:\w+ )?(?:failure|attempt)`,
  minutes: raw`minutes?|\d*mins?`,
  terminal: "terminal|shell|cli|command[ -]line",
  first: raw`first|prefer\w*|before`,
};
