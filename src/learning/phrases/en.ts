import { raw } from "../markdown/wording";

const NOT = raw`(?:not|isn't|aren't|wasn't|weren't|never|(?:has|have)(?: not|n't) been)(?: yet| currently| even| properly| actually)?`;
const IS = "(?:(?:is|are|has|have|was|were|been|now|still|also|keeps?) )*";
const PATH = raw`(?:the |my |your |system )?\$?PATH`;
const FACILITY = raw`(?:sudo|root(?: access)?|admin rights|gpu|cuda|display|gui|x server|x11|tty|(?:access to the )?internet|(?:network|outbound|web|ssh|write|api|shell) access|pip3?|npm|node|docker|git|brew|homebrew|curl|jq|python3?|systemd|browser|compiler|package manager|ffmpeg|(?:api|ssh) keys?|\w+_(?:key|token)|token(?! \w)|credentials|credits?|quota|disk space)`;
const CREDENTIAL = raw`(?:keys?|tokens?|credentials?|cookies?|oauth|auth|login|licen[cs]e|subscription|trial|certificate|cert|password|pat|\w+_(?:key|token))`;
const ALLOWANCE = raw`(?:credits?|quota|balance|funds|budget|allowance|(?:usage|rate|daily|monthly) limit)`;
const VERY = raw`(?:(?:still|now|currently|also|just|simply|completely|totally|entirely|fundamentally|basically|effectively|permanently|very|too|highly|extremely|all|both) )*`;
const USELESS = raw`(?:broken|unusable|useless|unreliable|unstable|flaky|buggy|busted|non-?functional|inoperable|defunct|unavailable|unservable|(?<!-)incompatible|(?:bot|captcha|login)-?(?:walled|blocked|gated)|worthless|hopeless)`;
/** "The site is blocked" makes a claim, and "skips blocked sites" does not. */
const AS_PREDICATE = raw`(?! (?!(?:on|in|for|from|at|by|with|to|as|and|but|so|since|here|now|again|right|these|every|\w+ly)\b)[a-z])`;
const HASH = raw`(?!abc\d|abcd|a1b2|12345)(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[0-9a-f]{7,40}`;
const IRREGULAR =
  "ran|built|rebuilt|wrote|rewrote|sent|made|found|got|took|gave|began|broke|went|did|spent|told|saw|left|lost|chose";
const NOT_PAST =
  "need|speed|feed|seed|embed|proceed|exceed|based|advanced|detailed|required|recommended|preferred|expected|related|supported|allowed|used|located|named|shared|limited|automated|dedicated|unused|nested|hosted|stored|interested|learned|noted|decided|agreed|married|retired|skilled|experienced|trained|focused|tried and|(?:verified|tested|checked) (?:against|with|(?:[a-z]+ )?20[0-9]{2})|tired|signed|designed|intended|structured|reserved|annoyed|frustrated|concerned|paid";

/** English. A string lists alternatives, which match whole words. A pattern is taken as it is. Case never matters. */
export const en = {
  // The wide net: words of failure, absence and avoidance. They make a sentence a candidate, and never a finding.
  failing: raw`(?:${USELESS}|dead|(?<=(?:is|are|'s|still|been|went) )(?:down|out|gone|done|finished|shot|history)|toast|kaput|hosed|cooked|fried|bust|b[o0]rked|bricked|pointless|futile|garbage|junk|trash|rubbish|unsupported|obsolete|deprecated|discontinued|ineffective|unworkable|doomed|wrecked|corrupt(?:ed)?|nerfed|stale|(?:shut|locked|cut|ruled|written) (?:out|off|down)
  blocked|banned|blacklisted|throttled|rate-limited|paywalled|refused|rejected|denied|forbidden|unreachable|inaccessible|offline|expired|revoked|invalid|exhausted|suspended|disabled|stuck|impossible)${AS_PREDICATE}
  (?:fail|crash|hang|freez|block)ing(?:${AS_PREDICATE}|(?<=(?:is|are|been|keeps?|kept|still) \w+))
  fails?|crash(?:es)?|hangs?|\w+-(?:walled|limited)|freezes|stalls|dies|died|segfaults|dumps core|spins|misbehaves|(?:act|play|blow)(?:s|ing) up|(?:crap|conk|bail)(?:s|ed)? out|(?:falls|fell) over|beyond (?:repair|saving|help)|broke|chokes|bombs|sucks|refuses|rejects|(?:blocks|bans|denies|throttles)(?= [\w\x60])|(?:shut|lock|cut)\w*(?= \S+ (?:out|off))|errors?(?<=(?:every|always|constant).{1,50})|error(?:s|ing)? out|tim(?:es|ing) out|captchas?|(?:40[1-4]|429|50[0234])(?:'?s|'?e?d|'?ing)?
  (?:returns?|gives?|gets?|throws?|yields?|produces?|only|just|always|nothing but) (?:\w+ )?(?:errors?|nothing|empty|null|garbage|timeouts?|no \w+)|(?:always|all) failed|failed (?:every|each|again)
  can't|cannot|can not|won't|will not|unable|no longer|(?:stopped|quit) \w+ing|(?:not|\w+n't|never) (?:\w+ ){0,2}?(?:work(?:s|ed|ing)?|function\w*|succeeds?|manages?|lets?|respond\w*|connects?|loads?|usable|viable|reliable|reachable|accessible|supported|possible|option|through|past|anymore|any more|cut it)
  no[ -](?:luck|good|use|go|dice|joy)|lost cause|dead[ -]end|non-?starter|write-off|waste of|wastes|out of (?:the question|order|action|commission|service|credits?|quota)|off (?:the table|limits)|(?:gets?|goes|leads) (?:\w+ )?nowhere`,
  absent: raw`${NOT} (?:pre-?)?(?:installed|available|found|present|set(?: ?up)?|configured|defined|part of|(?:on|in) ${PATH})|(?:missing|absent|unset|uninstalled)${AS_PREDICATE}
  (?:does not|doesn't|do not|don't) (?:exist|have)|lacks?|(?:ships|comes|came) without|no such|(?<=^\W*|(?:has|have|is|there's) )no(?![ -](?:luck|good|use|go|dice|joy|longer|point|need|more|sense))`,
  shuns: raw`(?:do not|don't|never|not going to|stop|quit|no (?:point|sense|need)|not worth|(?:should|must)(?: not|n't)) (?:\w+ ){0,2}?(?:us(?:e|ed|ing)|(?:re)?try(?:ing)?|call(?:ing)?|run(?:ning)?|invoke|touch|attempt(?:ing)?|trust|rely|count|depend|reach(?:ing)? for|bother(?:ing)?(?: with)?|wast(?:e|ing)(?: \w+){1,3}? (?:with|on)|waste \w+)
  avoid(?:ed)?|skip|forget|ditch(?:ed)?|abandon(?:ed)?|bypass|retired?|(?:give|gave|given|giving) up|(?:stay|keep|steer|move|moved|switch|switched) (?:away|clear|off)|instead of|rather than|in place of|not worth(?: another \w+)?|no more|(?:rule|write) (?:out|off)|(?:leave|write|rule)(?= \S+ (?:alone|off|out))|(?<=^\W*)(?:not|never|drop)(?= \S+$)|(?<=prefer.{1,40})over`,
  /** Sends the reader to something else, and so gives up what the clause before it names. */
  redirects: raw`instead(?! of)|^\W*so (?:just )?use|(?:switch|stick|go(?: straight)?|fall back|default|resort) (?:to|with|on|through|via)|only (?:way|option)`,
  /** With next to nothing after it, any negation writes its subject off: "pandoc isn't around". */
  denies: raw`(?:not|\w+n't|never|nowhere|nothing|zero)(?! (?:need|require|mind|matter|forget|only))`,
  /** Other negations. With one, a clause that opens with "when" is a condition. */
  negates: raw`no|not|\w+n't|un\w+(?:ed|ble)|missing|out of|full|exceeded|in use`,
  /** Words of a claim that name nothing. */
  filler: raw`the|an?|my|our|this|that|these|its?|it's|they|them|i|we|you|there|there's|is|are|was|were|be|been|being|has|have|had|do|does|did|will|would|gets?|got|getting|keeps?|seems?|appears?|looks?|remains?|gives?|returns?|throws?|hits?|ends?
  and|or|so|but|also|just|simply|only|still|now|again|always|ever|even|every|each|all|any|anything|everything|anymore|here|very|too|\w{4,}ly|at|as|of|on|in|to|for|from|with|via|by|about|up|out|since|right|good|back|alone|off|forward|going|future|please|consider|treat
  tools?|cli|command|binary|program|utility|variable|env|var|file|site|use|used|using|try|tried|trying|run|running|calls?|requests?|attempts?|effort|trouble|times?|work|working|installed|available|set|path|http|errors?|note|warning|important|lesson|fyi|status
  machine|system|environment|today|moment|\d[\d:/-]*`,
  /** Programs and tools that are everyday words too. */
  everyday:
    "test|read|write|edit|find|time|date|patch|memory|process|task|agent|skill|build|install|open|search|list|type|sort|link|watch|wait|go|which|more|less|top|clear|script|bash|terminal|shell|sudo|code|api|web",
  /** It is what the user wants, whatever works. */
  preference: raw`(?:user|owner|boss|team|client|he|she)(?:'s)? (?:\S+ ){0,2}?(?:prefer\w*|wants?|likes?|dislikes?|hates?|ask(?:s|ed)|said|says|told|request\w*|insists?|forbids?|decided|chose|avoids|rather|trusts?|rule)
  (?:asked|told|wants) (?:me|us)|prefers|(?:i|we) prefer|preference|dislikes|insists|(?:does not|doesn't) (?:like|want)|'s request|approv\w+|consent|(?:his|her|their|'s) permission|per (?:the )?user|policy|convention|licen[cs]ing|not allowed|(?:this|the) (?:repo|repository|project|codebase)`,
  /** The trouble is with one way of using the thing, or comes and goes. */
  limited: raw`(?<!no )(?:large|big|huge|long|small)(?:r|er|ger)?|(?:over|above|than|beyond|under) \d\w*|(?<!(?:ships|comes|came) )without|otherwise|(?<=, )or(?= \S+ \w)|by (?:default|design)|on purpose|flags?|syntax|arguments?
  usually|often|sometimes|occasional\w*|may|might|once|transient|temporar\w+|means?|(?:in|before|since) v?\d+\.\d+`,
  /** Says how to make the thing itself work. */
  mends: raw`(?<!(?:not|n't|never|no|point|bother|even|after|despite) (?:\w+ )?)(?:needs?|requires?|expects?|must be|retry|try again|re-?run|updat(?:e|ing)|upgrad(?:e|ing)|(?:re)?install|restart|refresh|fix(?:e[sd])?|solved|correct|works (?:again|now|fine|with|after)|should be|first(?=\W*$))
  (?:use|pass|add|with|try) \x60?--?[a-z][\w-]*`,
  /** The writer owns up to the cause. */
  slip: raw`typo|my (?:own )?(?:mistake|fault|error)|by (?:mistake|accident)|(?:accidental|mistaken)ly|i (?:had )?(?:forgot|mis\w+|left out|omitted)|(?:the|was) wrong`,
  /** "It failed with a 403" reports one event. It takes more than that to write the thing off. */
  oneEvent:
    /\b(?:(?:failed|returned|gave|threw|got|hit)\b(?! (?:every|each|again))[^,;]{0,24}?|th(?:e|at) (?=.{3} from))\b[45]\d\d\b(?!.*\b(?:every|all|always))/,
  /** Ends the words before a cue where they name a place: what may not be done in a thing is no verdict on it. */
  inside: "",
  /** Opens a clause within a clause, with a subject of its own. */
  embeds: "that|which|who|whose|why|how|what",
  /** After a ban, makes it a rule on how to use the thing. */
  manner: "with|as(?! an? )|inside|before|after|while|directly|twice|parallel|against",

  // What tells "this is how things stand" from "if this happens, do that".
  /** Points at one machine or account. */
  here: raw`(?:this|our|my) (?:[\w.-]+ ){0,2}?(?:machine|host|box|server|vm|vps|laptop|computer|pc|mac|macos|macbook|pi|workstation)
  (?:this|our|my) (?:[\w.-]+ ){0,2}?(?:container|sandbox|environment|env|install|installation|instance|venv|account|network|ip)
  (?:on|in) (?:this|our|my) (?:[\w.-]+ ){0,2}?(?:system|setup|shell|device|runtime|deployment|profile)|(?:datacenter|data center|cloud|vps|server) ips?`,
  date: raw`20\d\d[-/.][01]?\d[-/.][0-3]?\d|20\d\d-[01]\d|[0-3]?\d/[0-3]?\d/20\d\d
  (?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|ust|ember|ober)?\.? (?:[0-3]?\d(?:st|nd|rd|th)?|20\d\d)`,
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
  condition: raw`if|when|whenever|unless|until|whether|in case|in the event|once|where|wherever|suppose|assum\w+|otherwise|(?<=, )or|^\W*should
  says?|saying|claim\w*|conclud\w+|e\.g|such as|for example|check(?:s|ing)? (?:for|that)|^\W*(?:on|in|for|with) an?
  (?:symptoms?|problem|error|examples?|bad|wrong|triggers?):|^\W*fallback`,
  /** Before a claim in its own clause, makes it a possibility or a reading of something else. */
  hedge: raw`may|might|could|would|should|can(?!'t| not)|often|usually|sometimes|typically|occasionally|likely|probably|possibly|some|any|most|even
  means?|meaning|indicat\w+|impl(?:y|ies)|suggests?|reports?|reporting|like|either|while|causes?:|falls? back
  (?:that|which|who|what|why|whose)(?! \w+ (?:is|are))`,
  /** The claim rests on a trial, rather than on how the thing is made. */
  tried: "tested|confirmed|verified|observed|tried|as of|every (?:time|attempt)|all attempts|in practice",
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
  /** The failure is the whole of the thing's state, so these need nothing beside them to be sure. */
  flatLack: raw`install(?:ed|able)|path|expired|revoked|exhausted|depleted|used up|out of|ran out|no (?:sudo|root|pip|gpu|internet)|(?:logged|signed) in|authenticated|suspended|banned`,
  credential: `${CREDENTIAL}|api|cli`,
  occasion: /^(?:on|upon|after|during) /,
  /** A heading that is itself the verdict on whatever is listed under it. */
  writeOffHeading: raw`(?:does|do|did)(?: not|n't) work|(?<=^\W*)not working|dead[ -]ends?|known broken|(?:broken|blocked|failed|dead|unavailable) (?:tools|sources|sites|services|apis|endpoints|providers|approaches|methods)`,
  reason: "because|since",
  /** "The user is not available on Fridays" is no fault of a tool or a machine. */
  person: /^(?:(?:the )?(?:user|owner|team)|he|she) (?:is |are )?$/,
  opensWithIf: /^\W{0,4}(?:if|when|unless)\b/,
  openCondition: /(?:^|\. )(?:if|when)\b[^.]*; $/,
  denial: /\b(?:not(?: an?)?|no|never|without) $/,
  during: "",
  trailingCondition: "",
  responds: /^[^,:|]{0,12}\)? ?(?:→|⇒|[-=]>)/,
  pitfallHeading: raw`pitfalls?|gotchas?|quirks?|caveats?|limitations?|lessons?|learn\w+|walls?|traps?`,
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
  /** "Not installed on most systems" is true of the thing, not of one machine. */
  generally: /\b(?:most|many|some|older|by default|automatically|out of the box)\b|^ (?:during|before)\b/,
  byDefault: "",
  /** "Not available in server components" names a place that is no machine. */
  within:
    /^ (?:in|inside|within|to|for) (?!.*(?:path|env|sandbox|container|docker|wsl|shell|cron|session|agent|account|plan|tier|region|`))/,
  verb: "is|are|has|have|isn't|aren't|hasn't|lacks?|ran|does|doesn't",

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
  tool: raw`tools?|cli|api|mcp|browsers?|search|plugin|extension|skill|command|endpoint|service|server|provider|model|scraper|sdk|terminal|vision|ocr|computer use|automation|feeds?|mirrors?|integration|backend|\w+_\w+`,
  /** Gives the thing up. */
  refuses: "bother|waste|(?:do not|don't|never) (?:attempt|try|retry|use|rely)|give up|stop using|instead",
  /** "Does not work for directories" states a limit, where "does not work" writes the tool off. */
  scope: /^\s?(?:for|from|with|via|over|on|in|inside|under|across|through|as|after|against|well|like|that|the)\b/,
  scopeBefore: "",
  attributive: "",
  speaker: /^(?:i|we) /,
  cannotUse: /^(?:can|unable).* use$/,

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
  tally: raw`\d+(?:/\d+)? (?:\w+ )?(?:tests?|specs?|checks?|cases?) (?:\w+ )?(?:pass|fail)\w*|\d+ (?:passed|failed|passing|failing)|\d+/\d+ (?:pass\w*|done|complete\w*|green)
  \d+ (?:\w+ ){1,2}(?:created|added|changed|updated|removed|processed|found|sent|kept|fixed|running)|\d+\+? (?:commits|prs|new \w+s)|total(?: \w+)?: ?\d+|from \d[\d.,]* ?\w* to \d[\d.,]*\w*`,
  /** Advice, a habit or a preference is meant to last, whatever day or number it mentions. */
  lasting: raw`if|when|whenever|unless|always|never (?!\w+ed\b)\w+|must|should|don't|do not|prefers?|wants?|likes?|every|each|daily|weekly|weekdays|usually|whether|by default
  e\.g|for example|such as|example|means|use|avoid|ensure|make sure|requires?|can|may|see|before|born|birthday|anniversary|rule|lesson|symptom|correct`,
  teachingHeading:
    "examples?|templates?|formats?|samples?|usage|rules?|conventions?|lessons?|learnings?|preferences?|principles?|how to|checklist|references?|sources?|when",
  /** These point at the writer's own day, where "today" may be any day on which a routine runs. */
  thisTime: raw`(?:in|during|from) (?:this|today's|the last) (?:session|incident)|this session|the session (?:then |also )?(?:\w+ed|ran|found)|session end(?:ed)?|earlier today|last night|as of today`,
  past: raw`(?:i|we|it|session|then) (?:\w+ed|${IRREGULAR})|was|were|took|failed|pass`,
  /** A heading over a record of versions, which is meant to tell what was done when. */
  changelog:
    /\b(?:change ?log|release notes|(?:version|revision|change|update) history|what's new)\b|^\W*v\d+\.\d|^\W*\d+\.\d+\.\d/,
  /** A sentence that says where a rule came from, and the words of such a rule. */
  origin:
    /^\W*(?:why|origin|source|reason|rationale|background|evidence|precedent)\W{0,2}:|^\W*(?:captured|learn(?:ed|t)|added|established|introduced|adopted) (?:after|from|because|the hard way)\b/,
  standingRule: "always|never|must|do not|don't",
  /** A line that only says when the document was written. */
  dateline:
    /^(?:\W*(?:last )?(?:created|generated|written|published|date|updated|modified|revised|reviewed|verified|checked|synced)(?: on| at)?:? (?:[a-z]{3,9}\.? )?\d[\d, :/-]{3,20}){1,2}\W*$/,
  /** A value that only a record of one run would hold, where a citation would be a link or follow "see" or "fixed in". */
  ownRecord: new RegExp(
    raw`(?<!\b(?:in|since|at|to|from) \(?)\bcommit:? \x60?${HASH}\b|\b(?:job|session|cron|run)[ _]?id\W{1,5}${HASH}|\bpid[ :=]{1,2}\d{3,}|\b20\d{6}_\d{6}\b|[-_]20\d{6}[-_]\d{6}\b`,
  ),
  codename: raw`(?:today|this \w+)'s (?:\w+ )?code ?name|code ?name (?:\w+ ){0,3}today`,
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
  /** Opens a clause that says what to do about it. */
  workaround:
    /^(?:(?:and )?(?:so|therefore|hence) )?(?:just )?(?:use|try|install|run|set|switch to|fall back|prefer|parse|apply|ask)\b/,
  /** Names what to use in its place, within the clause of a claim. */
  usesOther: /^(?:use|run|prefer)\b|\b(?:and|then) (?:use|run|try)\b/,
  consequently: /^(?:and )?(?:so|therefore|hence|thus)\b/,
  /** A word that only says that the rest of the sentence is worth noting. */
  label: /^[^a-z\u3400-\u9fff]*(?:(?:note|warning|caution|important|pitfall|gotcha|known issue|lesson|fyi)[: ]*)?$/,
  /** May begin another statement. */
  conjunction: "and|but|so|since|as|while|whereas|(?:al)?though|yet|unlike|except",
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
  fails: raw`fail\w*|errors?|strikes|attempts?|tries|retr(?:y|ies)|records?`,
  stops: "stops?|at most|no more than|give up|ask|halt|limit|exits? 2|brake",
  gui: "gui|cua|buttons?|mouse|clicks?|computer[ _-]use",
  named: raw`named|record(?:s|ed)?|brake(?:\.sh)? check`,
  different: "different|distinct",
  stalls: raw`progress|stall\w*|stuck`,
  /** Other things that are counted, with numbers of their own. */
  otherCount: raw`sign-?ins?|log-?ins?|auth\w*|oauth|tweaks?|grinding|succe\w+|cycles?|hypothes[ei]s`,
  /** All the words of a clause that sets the limit for any action. One word more may make it a limit for something else. */
  anyAction: raw`the|an?|any|one|same|identical|consecutive|repeated|straight|in|row|if|when|after|at|on|of|it|you|something|anything|has|have|is|must|then|or|more|most|no|than|up|to|retry|retries|max\w*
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
