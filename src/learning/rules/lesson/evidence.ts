/** What can be looked up about the machine. Nothing here runs anything. */
export interface Machine {
  /** The path of the executable that this name finds on PATH. */
  program(name: string): string | undefined;
  /** Whether the environment gives this variable a value. */
  isSet(variable: string): boolean;
  /** When each tool or shell program last succeeded, for those that did so after the text was written. */
  successes(): ReadonlyMap<string, number>;
}

const NAME = /[A-Za-z][\w.+-]{0,60}[\w+]/g;
const ABSENT =
  /\b(?:(?:not|n't|never)(?: yet| currently| been)? (?:installed|available|found|present|(?:on|in) (?:the )?\$?PATH)|missing|absent)|n't (?:installed|available)|(?:未|没有?|冇)安?装|不在 ?PATH/i;
const HAS_NO =
  /\b(?:no|lacks?|have) `?([a-z][\w.+-]*[\w+])`?(?=$| (?:installed|on|in|here|and|or)\b|[/.,])|(?:未|没有?|冇)安?装 ?`?([\w.+-]+)/i;
const UNSET = /\bset\b|unset|missing|configured|设置|设定|配置/i;
const FAILS =
  /\b(?:is|are|do|does|did|has|have|no|not|never|always|still|keeps?|remains?|won|isn|aren|doesn|don|fails?|broken|unavailable)\b|[❌不无坏用唔失]/i;
/** Words around a name that are not part of it. Some are programs too. */
const GENERIC =
  /^(?:the|an?|my|our|is|are|was|has|have|still|currently|also|seems?|appears?|to|be|tools?|cli|command|binary|program|utility|built-in|hermes|all)$/i;
/** The claim is about somewhere else, or about something narrower than a program on PATH. */
const ELSEWHERE = /\b(?:remote|container|docker image|server|venv|ci|production|staging)\b|远[程端]|容器|服务器/i;

const TRANSLATED = Object.entries({
  浏览器: "browser",
  搜索: "search",
  搜寻: "search",
  终端: "terminal",
  截图: "screenshot",
});

function names(text: string): string[] {
  return (text.match(NAME) ?? []).filter((word) => !GENERIC.test(word));
}

export function installed(clause: string, machine: Machine): string | undefined {
  if (ELSEWHERE.test(clause.replace(/\bthis \w+/gi, ""))) return undefined;
  const absent = ABSENT.exec(clause);
  const subject = absent ? names(clause.slice(0, absent.index).replace(/(?:is|are|has)$/, "")) : [];
  const lacking = HAS_NO.exec(clause);
  // "The docker compose plugin is not installed" says nothing of `docker`, so the name must be the whole subject.
  const name = lacking?.[1] ?? lacking?.[2] ?? (subject.length === 1 ? subject[0] : undefined);
  const path =
    name === undefined || name === "sudo" ? undefined : (machine.program(name) ?? machine.program(name.toLowerCase()));
  return path && `This machine says otherwise: ${name ?? ""} is on PATH now, at ${path}.`;
}

export function variableSet(clause: string, machine: Machine): string | undefined {
  const variable = UNSET.test(clause) ? /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/.exec(clause)?.[0] : undefined;
  return variable && machine.isSet(variable) ? `This machine says otherwise: ${variable} is set now.` : undefined;
}

export function succeeded(clause: string, machine: Machine): string | undefined {
  const before = clause.slice(0, FAILS.exec(clause)?.index);
  const english =
    names(before).length > 0 ? before : (TRANSLATED.find(([chinese]) => before.includes(chinese))?.[1] ?? "");
  const subject = names(english).map((word) => word.toLowerCase());
  const banned = /^(?:do not|don't|never) use `?([\w.-]+)/i.exec(clause)?.[1]?.toLowerCase();
  const claimed = (banned ?? subject.join("_")).replace(/[-.]/g, "_");
  if (!claimed) return undefined;
  for (const [tool, time] of machine.successes()) {
    const parts = tool
      .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
      .replace(/[-.]/g, "_")
      .toLowerCase();
    // "The browser tools" are `browser_navigate` and `mcp__playwright__browser_click` alike.
    if (!`_${parts}_`.includes(`_${claimed}_`) && tool.toLowerCase() !== claimed) continue;
    const when = new Date(time).toISOString().slice(0, 16).replace("T", " ");
    return `The brake saw otherwise: ${tool} succeeded at ${when} UTC, after this file was written.`;
  }
  return undefined;
}
