// Cheap tests of a block as it is written, in lower case. A rule reads only the blocks that pass its own, so each must
// pass all that the phrases match, in traditional characters too. A test holds them to that.

/** No set phrase for a lack or a failure is without one of these, and most of a skill's English is. */
export const NEGATIVE =
  /\b(?:no|not|never|cannot|un(?!i[^n]|der|til|less)|non|lack|miss|absent|offline|firewall|geo|block|ban|expir|revok|invalid|reject|lapse|dead|down|empty|exhaust|deplet|exceed|spent|reached|hit|zero|out\b|used up|insuff|susp|lock|disab|flagg|blackl|conflict|taken|in use|deni|full\b|broke|breakag|useless|flaky|bug|bust|inop|defunct|worth|hopel|imposs|waste|stop|quit|avoid|fail|crash|hang|freez|error|return|incompat|(?:bot|login)(?:wall|gated)|sudo|captcha|tim\w* ?out|[45]\d\d)|-(?:wall|gated|limited)|n['’]t|[❌\u3400-\u9fff]/;
export const PARTICULAR =
  /\d\d|[#!]\d|\d[a-f]|[a-f]\d|to(?:day|night|morrow)|yesterday|session|incident|code ?name|traceback|line \d|this (?:mor|aft|eve|week|run|time|spr)|last |earlier|just now|as of|so far|[今昨刚剛啱]|明[天早]|[琴寻尋听聽][日晚]|[本这這此上呢][次轮輪周]|[头頭]先|截至|[当當][时時]|事故|月/;
export const RECOVERY =
  /sel[fv]|own\b|spontan|recovered|came|went|disapp|cleared|stopped|worked|succeeded|passed|fixed it|\bwas\b|\bnow\b|started working|[复復複]|好[了咗返]|成功|正常|通[过過]|得咗|冇事|[只隻衹][是系係繫]|消失|[就又后後已经經][好得]/;
export const ATTEMPT =
  /none|neither|nothing|worked|succeeded|to work|\b(?:g[eo]t|gotten|ma[dk]e)\b|failed|tried|tested|verif|theor|unproven|\b(?:should|might|may) (?:probably )?(?:work|fix)|did(?: not|n.t)|[试試测測]|成功|方[法案]|[办辦]法|以上|上述|步[骤驟]|[这這]些|呢啲|[验驗][证證]|[跑走调調]通|搞掂/;
