import type { Command } from "commander";
import { createRequire } from "node:module";
import { t } from "../../text/l10n";

export function register(program: Command): void {
  program
    .command("lsp")
    .description(t("serve the findings of `brake lint` to any editor, as a language server"))
    .requiredOption("--stdio", t("talk over stdin and stdout"))
    .option("--clientProcessId <pid>", t("end when this process does"))
    // The server is a bundle of its own. It reads the same arguments, and starts as it is loaded.
    .action(() => void createRequire(__filename)("./server.js"));
}
