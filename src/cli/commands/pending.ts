import { readFileSync } from "node:fs";
import { Argument, type Command } from "commander";
import { createTwoFilesPatch } from "diff";
import { approvals } from "../../agents";
import { SWITCH_NAMES, type Switch } from "../../agents/learning/approvals";
import { approve, reject, restore } from "../../features/approvals/decide";
import { findStaged, reviewOf, reviews, type Review } from "../../features/approvals/review";
import { Linter } from "../../features/lint/linter";
import { originOf } from "../../features/skills/wording";
import { redact } from "../../text/redact";
import { flawText, messageOf } from "../../system/files";
import { EXIT } from "../exit";
import { UserError } from "../../system/user-error";
import { decode, flawIn } from "../../system/reading/decode";
import { commandHome, show, warn } from "../output";

interface Options {
  json?: boolean;
}

interface ApproveOptions extends Options {
  edited?: string;
  expect?: string;
  overwrite?: boolean;
}

function reviewLines(review: Review): string[] {
  const { id, subsystem, action, summary, findings, verdict, edited, refusal, hermesCommand } = review;
  const marks = [edited && "edited by you", verdict !== "safe" && verdict].filter(Boolean).join(", ");
  const ways = [review.needsOverwrite && "approve it with --overwrite", !edited && `type in Hermes: ${hermesCommand}`];
  const advice = ways.some(Boolean) ? ` You can ${ways.filter(Boolean).join(", or ")}` : "";
  return [
    `${id}  ${subsystem} ${action}, from the ${originOf(review)}: ${summary}${marks && ` (${marks})`}`,
    ...findings.map(({ text, rule, message }) => `  “${text}” [${rule}] ${message}`),
    ...(refusal ? [`  Cannot be approved as it stands: ${refusal}.${advice}`] : []),
  ];
}

function showOne(id: string, options: Options): void {
  const home = commandHome();
  const review = reviewOf(new Linter(home), findStaged(home, id));
  const ended = (text = ""): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
  const diffs = review.changes.map(({ file, before, after, removes }) => {
    const [from, to] = [before === undefined ? "/dev/null" : file, removes ? "/dev/null" : file];
    return createTwoFilesPatch(from, to, ended(before), ended(after)).replace(/^[^]*?(?=^---)/m, "");
  });
  const diff = diffs.join("") || undefined;
  show(options, { ...review, diff }, () => [...reviewLines(review), "", redact(diff ?? review.text ?? "")].join("\n"));
}

/** One refusal does not keep the others from being decided. */
function decideEach(
  ids: string[],
  options: Options,
  verb: string,
  decide: (id: string) => { id: string; warnings?: string[] },
): void {
  const results = ids.map((id) => {
    try {
      return { warnings: [], ...decide(id), ok: true };
    } catch (error) {
      warn(messageOf(error));
      process.exitCode = EXIT.failed;
      return { id, warnings: [], ok: false, error: messageOf(error) };
    }
  });
  show(options, results, () =>
    results.flatMap(({ id, ok, warnings }) => (ok ? [`${verb} ${id}.`, ...warnings] : [])).join("\n"),
  );
}

function editedText(file: string): string {
  const bytes = readFileSync(file === "-" ? 0 : file);
  const flaw = flawIn(bytes);
  if (flaw) throw new UserError(flawText(file, flaw));
  return decode(bytes);
}

export function register(program: Command): void {
  const pending = program.command("pending").description("review the memory and skill writes that Hermes has staged");
  const command = (name: string, description: string): Command =>
    pending.command(name).description(description).option("--json", "as JSON");

  command("list", "the staged writes, oldest first, with our findings").action((options: Options) => {
    const all = reviews(commandHome());
    show(options, all, () => all.flatMap(reviewLines).join("\n") || "Nothing is pending.");
  });

  command("show <id>", "what a write would change").action(showOne);

  command("approve <id...>", "make the writes")
    .option("--edited <file>", "write this file's text in place of the proposed result; - is stdin")
    .option("--expect <digest>", "only if the proposal is still the one with this digest")
    .option("--overwrite", "even if that wipes out a change that was made after the write was staged")
    .action((ids: string[], options: ApproveOptions, self: Command) => {
      if ((options.edited ?? options.expect) !== undefined && ids.length > 1)
        self.error("error: --edited and --expect take one id");
      const edited = options.edited && editedText(options.edited);
      const home = commandHome();
      const approval = { edited, expected: options.expect, overwrite: options.overwrite };
      decideEach(ids, options, "Approved", (id) => approve(home, id, approval));
    });

  command("reject <id...>", "drop the writes").action((ids: string[], options: Options) => {
    const home = commandHome();
    decideEach(ids, options, "Rejected", (id) => reject(home, id));
  });

  command("restore <id...>", "undo a rejection or an approval, so that the write waits again").action(
    (ids: string[], options: Options) => {
      const home = commandHome();
      decideEach(ids, options, "Restored", (id) => restore(home, id));
    },
  );

  program
    .command("approval")
    .description("show or switch Hermes' approval of memory and skill writes, and its scan of skills")
    .addArgument(new Argument("[state]").choices(["on", "off"]))
    .addArgument(new Argument("[which...]", "default: memory and skills").choices(SWITCH_NAMES))
    .option("--json", "as JSON")
    .action((state: string | undefined, which: Switch[], options: Options) => {
      const home = commandHome();
      const names = which.length > 0 ? which : ["memory", "skills"];
      if (state) approvals().setSwitches(home, Object.fromEntries(names.map((name) => [name, state === "on"])));
      const now = approvals().switches(home);
      show(options, now, () =>
        SWITCH_NAMES.map((name) => `${name}: ${now[name] ? "on" : "off"} (${approvals().settingOf(name)})`).join("\n"),
      );
    });
}
