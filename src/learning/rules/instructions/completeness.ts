import { defaultInstructions } from "../../../brake/instructions";
import type { Policy } from "../../../brake/policy";
import { finding, replacing, type Finding } from "../../finding";
import type { Page } from "../../markdown/page";
import { plainOf } from "../../markdown/plain";
import { raw, wording } from "../../markdown/wording";

interface HardRule {
  says: string;
  /** Some block, with its heading, must match all of these. */
  needs: readonly RegExp[];
}

const HARD_RULES: readonly HardRule[] = [
  {
    says: "stop and ask the user at the limit",
    needs: [
      wording(raw`stop|halt|pause`, "停|刹车|煞车"),
      wording(raw`ask\w*|consult|wait for|check with`, "问|请示|等待?用户|求助"),
      wording(
        raw`limit|(?:\d+|two|three|four|five|six|third)(?:rd|th)? (?:[\w-]+ ){0,3}(?:failures?|times|attempts|tries|strikes)`,
        raw`上限|[\d二两三四五六] ?次`,
      ),
    ],
  },
  {
    says: "report a failure at once, and never change course in silence",
    needs: [
      wording(raw`report\w*|tell|notify|inform|disclose`, "报告|[汇回通]报|告[知诉]|通知|讲|话.{0,4}知"),
      wording(
        raw`at once|immediately|right away|promptly|straight away|silen\w+|as soon as`,
        "立[即刻]|马上|即[时刻]|第一时间|静默|默默|悄悄|静静|偷偷",
      ),
    ],
  },
  {
    says: "never retry a third-party sign-in",
    needs: [
      wording(raw`sign[ -]?ins?|log[ -]?ins?|auth\w*|oauth`, "登[录入陆]|认证|授权|验证"),
      wording(
        raw`(?:never|not|don't|no)(?: \w+){0,2} (?:re-?tr\w+|repeat\w*|try again)|(?:fails?|failed) once|(?:one|first|single|1) (?:\w+ )?(?:failure|attempt)`,
        raw`[不勿别唔禁].{0,6}(?:重试|再试|重复)|[一1] ?次`,
      ),
    ],
  },
  {
    says: "stop after some minutes without progress",
    needs: [wording(raw`minutes?|\d*mins?`, "分钟"), wording(raw`progress|stall\w*|stuck`, "进[展度]|卡住|停滞")],
  },
  {
    says: "use the terminal first",
    needs: [
      wording(raw`terminal|shell|cli|command[ -]line`, "终端|命令[行列]"),
      wording(raw`first|prefer\w*|before`, "优先|先用|首选|行先"),
    ],
  },
];

function statements(page: Page): string[] {
  return page.blocks.map((block) => `${plainOf(block.heading).text} ${plainOf(page.prose, block).text}`);
}

function appending(page: Page, line: string | undefined, title: string): Pick<Finding, "fix"> {
  const { text, lines } = page;
  const at = { start: text.length, end: text.length };
  return line ? replacing(at, `${text.endsWith("\n") ? "" : lines.eol}${lines.eol}- ${line}${lines.eol}`, title) : {};
}

function states(text: string, { needs }: HardRule): boolean {
  return needs.every((pattern) => pattern.test(text));
}

export function* completenessFindings(page: Page, policy: Policy): Generator<Finding> {
  const top = page.lines.span(0);
  const all = statements(page);
  const defaults = defaultInstructions(policy)
    .split("\n")
    .map((line) => line.replace(/^(?:\d+\.|-) /, ""));
  for (const [index, han] of ["一", "二", "三", "四"].entries()) {
    const level = `L${index + 1}`;
    const named = new RegExp(
      `\\bL(?:evel |v\\.?)?${index + 1}\\b|第 ?[${han}${index + 1}] ?[级层]|[等层]?级别? ?${index + 1}|${han}级`,
      "i",
    );
    if (all.some((text) => named.test(text))) continue;
    const fix = appending(
      page,
      defaults.find((line) => line.startsWith(level)),
      `Add ${level}`,
    );
    yield finding(
      "instructions/missing-level",
      top,
      `The brake's hints name ${level}, but these instructions do not say what it asks for.`,
      fix,
    );
  }
  for (const rule of HARD_RULES) {
    if (all.some((text) => states(text, rule))) continue;
    const fix = appending(
      page,
      defaults.find((line) => states(line, rule)),
      `Add the rule: ${rule.says}`,
    );
    yield finding("instructions/missing-rule", top, `The agent is never told this hard rule: ${rule.says}.`, fix);
  }
}
