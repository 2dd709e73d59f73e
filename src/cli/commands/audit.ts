import type { Command } from "commander";
import { audit, type Audit } from "../../features/audit/audit";
import { auditText, spentInLoops } from "../../features/audit/audit-text";
import { pastDate } from "../arguments";
import { commandHome, print } from "../output";
import { tuneV8 } from "../v8-flags";
import { t } from "../../text/l10n";
import { EXIT } from "../exit";

const CLEAR_LINE = "\r\x1b[K";

function asJson(result: Audit): string {
  const { sessions, withoutCalls, looped, skipped, cancelled } = result;
  const totals = { tokens: spentInLoops(result, "tokens"), dollars: spentInLoops(result, "dollars") };
  const report = { sessions: Object.fromEntries(sessions), withoutCalls, looped, skipped, cancelled, ...totals };
  return JSON.stringify(report, (_, value: unknown) => value ?? null);
}

export function register(program: Command): void {
  program
    .command("audit")
    .description(t("find the loops in your agents' past sessions, and what they cost"))
    .option("--since <date>", t("only from this day on, as in 2026-03-02"), pastDate)
    .option("--json", t("all of it, as one JSON object"))
    .action(async ({ json, since }: { json?: boolean; since?: number }) => {
      // Nearly all that we read is garbage at once, and V8 would answer that with ever more room for it.
      tuneV8("--semi-space-growth-factor=1", "--semi-space-growth-factor=2");
      const cancel = new AbortController();
      process.once("SIGINT", () => cancel.abort());
      const show = (text: string): void => {
        if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text);
      };
      const result = await audit(commandHome(), {
        since,
        signal: cancel.signal,
        onProgress: ({ done, files, share }) =>
          show(
            t("File {number} of {files}, {percent}% read. Ctrl+C shows the result so far.", {
              number: done + 1,
              files,
              percent: Math.floor(share * 100),
            }),
          ),
      });
      show("");
      print(json ? asJson(result) : auditText(result));
      if (result.cancelled) process.exitCode = EXIT.interrupted;
    });
}
