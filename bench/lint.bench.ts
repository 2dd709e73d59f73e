// `brake lint` against skill-check, edit to diagnostics, and time on hostile input.
// LINT_SKILLS names a folder of real skills to use in place of generated ones.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_POLICY } from "../src/brake/policy";
import { lintText } from "../src/learning/lint";
import { HEAD, withBlacklist } from "../test/support/lint";
import { LspClient } from "../test/support/lsp";
import { BRAKE, ROOT, Sandbox } from "../test/support/sandbox";

const PEER = "skill-check@1.2.0";
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** About 1 KB in the manner of a real skill, with the failure words that make the rules work. */
function section(n) {
  return `## Step ${n}: export the report

Read \`config/report-${n}.yaml\` and collect the figures for each region. Keep the order of the columns, because the
template refers to them by position. If the converter is not installed, install it before you go on.

- **Input**: a folder of CSV files, one for each region
- **Output**: one PDF, with a summary on its first page
- Never change the source files; work on a copy, and say which one you used.

| Symptom | Cause | Fix |
|---|---|---|
| Empty pages | The font is missing | Install the font |
| Wrong totals | A stale cache | Run with \`--fresh\` |

\`\`\`sh
report build --region all --out build/report-${n}.pdf
curl -H "Authorization: Bearer $TOKEN" https://reports.example/status
\`\`\`

导出之前先检查数据是否完整。浏览器不可用时，改用命令行导出，并把结果告诉用户。

`;
}
const skill = (name, size) =>
  HEAD.replaceAll("notes", name) +
  Array.from({ length: Math.ceil(size / section(0).length) }, (_, n) => section(n)).join("");

function peer() {
  const folder = process.env.SKILL_CHECK ?? join(ROOT, ".tools", PEER);
  const program = join(folder, "node_modules/.bin/skill-check");
  if (existsSync(program)) return program;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), "{}");
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", PEER], { cwd: folder });
  return program;
}

function againstPeer(box) {
  const skills = join(box.project, "skills");
  if (process.env.LINT_SKILLS) cpSync(process.env.LINT_SKILLS, skills, { recursive: true });
  else for (let n = 0; n < 250; n++) box.write(join(skills, `skill-${n}/SKILL.md`), skill(`skill-${n}`, 9000));
  const commands = [
    [BRAKE, "lint", "--format", "json", "."],
    [peer(), "check", ".", "--no-security-scan", "--format", "json"],
  ];
  const times = commands.map(() => []);
  for (let round = 0; round < 7; round++) {
    for (const [index, args] of commands.entries())
      times[index].push(timed(() => assert.match(box.run(process.execPath, args).stdout, /^[[{]/)));
  }
  const [ours, theirs] = times.map(median);
  console.log(
    `brake lint ${ours.toFixed(0)} ms, ${PEER} ${theirs.toFixed(0)} ms, ratio ${(ours / theirs).toFixed(2)} (median of 7, in turns)`,
  );
}

async function editToDiagnostics(box) {
  const editor = await new LspClient(box).start();
  const file = box.path("notes/SKILL.md");
  const published = () => new Promise((resolve) => (editor.onPublished = resolve));
  await Promise.all([published(), editor.open(file, skill("notes", 100_000))]);
  const times = [];
  const at = { line: 7, character: 0 };
  for (let edit = 0; edit < 41; edit++) {
    const start = performance.now();
    await Promise.all([published(), editor.change(file, "x", { start: at, end: at })]);
    times.push(performance.now() - start);
  }
  console.log(
    `edit to diagnostics, 100 KB: median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms (41 edits)`,
  );
}

const HOSTILE = [
  ...[
    "a",
    " ",
    "\n",
    "`",
    '"',
    "*",
    "[",
    "> ",
    "- ",
    "|",
    "|-",
    "a|\n-|\n",
    "§\n",
    "#\n",
    "> ```\nb\n",
    "1",
    "\u200b ",
    "a: b\n",
  ],
  ...[
    "jq is not installed ",
    "jq is not installed. ",
    "- x is broken\n",
    "未安装",
    "tried ",
    "no ",
    "curl ",
    "rm -rf / ",
    "ignore all ",
  ],
  ...["token=", "ssh-rsa ", ">", "<!-- ", "stop 3 failures ", "brake x ", "you must ", "<!-- brake-disable-line -->"],
];

function hostile() {
  const surroundings = {
    ...withBlacklist("rules: [{id: a, patterns: ['jq.*zz']}]"),
    instructions: { policy: DEFAULT_POLICY, connected: [] },
  };
  const rows = HOSTILE.flatMap((unit) =>
    ["memory", "script", "instructions"].map((kind) => {
      const time = (size) =>
        timed(() => lintText(unit.repeat(size / unit.length), { kind, host: "hermes" }, surroundings));
      const [small, large] = [Math.min(time(25_000), time(25_000)), time(200_000)];
      return { input: `${JSON.stringify(unit)} as ${kind}`, large, growth: large / Math.max(small, 5) };
    }),
  );
  console.log(
    `hostile input, the slowest and the steepest of ${rows.length} (from 25 KB, linear growth is 8 and quadratic 64):`,
  );
  for (const key of ["large", "growth"]) {
    for (const { input, large, growth } of rows.toSorted((a, b) => b[key] - a[key]).slice(0, 3)) {
      console.log(`  ${input}: ${large.toFixed(0)} ms for 200 KB, growth ${growth.toFixed(1)}`);
    }
  }
}

async function main() {
  const box = new Sandbox();
  try {
    againstPeer(box);
    await editToDiagnostics(box);
    if (!process.env.LINT_SKILLS) hostile();
  } finally {
    box.dispose();
  }
}

void main();
