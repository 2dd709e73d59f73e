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
import { t } from "../../text/l10n";
import { verdictText } from "../../learning/rules/safety/verdict";
import { quotedMessage } from "../../text/found";
import { sentences, withAside, withCommas } from "../../text/punctuation";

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
  const marks = withCommas([edited && t("edited by you"), verdict !== "safe" && verdictText(verdict)]);
  const ways = [
    review.needsOverwrite && t("You can approve it with --overwrite."),
    !edited && t("You can also type in Hermes: {command}", { command: hermesCommand }),
  ];
  const heading = t("{what}, from the {origin}: {summary}", {
    what: `${subsystem} ${action}`,
    origin: originOf(review),
    summary,
  });
  return [
    `${id}  ${marks ? withAside(heading, marks) : heading}`,
    ...findings.map((found) => `  ${quotedMessage(found)} [${found.rule}]`),
    ...(refusal ? [`  ${sentences(t("Cannot be approved as it stands: {refusal}.", { refusal }), ...ways)}`] : []),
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
  doneLine: (id: string) => string,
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
    results.flatMap(({ id, ok, warnings }) => (ok ? [doneLine(id), ...warnings] : [])).join("\n"),
  );
}

function editedText(file: string): string {
  const bytes = readFileSync(file === "-" ? 0 : file);
  const flaw = flawIn(bytes);
  if (flaw) throw new UserError(flawText(file, flaw));
  return decode(bytes);
}

export function register(program: Command): void {
  const pending = program
    .command("pending")
    .description(t("review the memory and skill writes that Hermes has staged"));
  const command = (name: string, description: string): Command =>
    pending.command(name).description(description).option("--json", t("as JSON"));

  command("list", t("the staged writes, oldest first, with our findings")).action((options: Options) => {
    const all = reviews(commandHome());
    show(options, all, () => all.flatMap(reviewLines).join("\n") || t("Nothing is pending."));
  });

  command("show <id>", t("what a write would change")).action(showOne);

  command("approve <id...>", t("make the writes"))
    .option("--edited <file>", t("write this file's text in place of the proposed result; - is stdin"))
    .option("--expect <digest>", t("only if the proposal is still the one with this digest"))
    .option("--overwrite", t("even if that wipes out a change that was made after the write was staged"))
    .action((ids: string[], options: ApproveOptions, self: Command) => {
      if ((options.edited ?? options.expect) !== undefined && ids.length > 1)
        self.error(t("error: --edited and --expect take one id"));
      const edited = options.edited && editedText(options.edited);
      const home = commandHome();
      const approval = { edited, expected: options.expect, overwrite: options.overwrite };
      decideEach(
        ids,
        options,
        (id) => t("Approved {id}.", { id }),
        (id) => approve(home, id, approval),
      );
    });

  command("reject <id...>", t("drop the writes")).action((ids: string[], options: Options) => {
    const home = commandHome();
    decideEach(
      ids,
      options,
      (id) => t("Rejected {id}.", { id }),
      (id) => reject(home, id),
    );
  });

  command("restore <id...>", t("undo a rejection or an approval, so that the write waits again")).action(
    (ids: string[], options: Options) => {
      const home = commandHome();
      decideEach(
        ids,
        options,
        (id) => t("Restored {id}.", { id }),
        (id) => restore(home, id),
      );
    },
  );

  program
    .command("approval")
    .description(t("show or switch Hermes' approval of memory and skill writes, and its scan of skills"))
    .addArgument(new Argument("[state]").choices(["on", "off"]))
    .addArgument(new Argument("[which...]", t("default: memory and skills")).choices(SWITCH_NAMES))
    .option("--json", t("as JSON"))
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
