import { createVSIX } from "@vscode/vsce";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./sandbox";
import { until } from "./wait";

/** Packages one of the small extensions in test/fixtures. */
export async function packageFixture(sandbox, name) {
  const packagePath = join(sandbox.dir, `${name}.vsix`);
  const options = { dependencies: false, allowMissingRepository: true, skipLicense: true };
  await createVSIX({ cwd: join(ROOT, "test/fixtures", name), packagePath, ...options });
  return packagePath;
}

/** Drives a second extension, which works in terminals the way Copilot, Cline and Roo Code do. */
export class TerminalAgent {
  private orders = 0;
  private opened = [];

  constructor(private sandbox) {}

  package() {
    return packageFixture(this.sandbox, "terminal-agent");
  }

  /** Opens a terminal, and returns a function that runs a command in it. */
  async open(options) {
    const terminal = this.opened.push(this.orders) && this.orders;
    await this.order({ terminal, options });
    return (command, { wait = true } = {}) => this.order({ terminal, command, wait });
  }

  async closeAll() {
    for (const terminal of this.opened.splice(0)) await this.order({ terminal, close: true });
  }

  private async order(order) {
    const file = this.sandbox.path(`orders/${++this.orders}`);
    renameSync(this.sandbox.write(file, JSON.stringify(order)), `${file}.json`);
    await until(JSON.stringify(order), () => existsSync(`${file}.done`));
  }
}
