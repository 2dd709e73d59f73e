import assert from "node:assert/strict";
import { parseConfig } from "../../src/store/settings/config";
import { BRAKE } from "../support/sandbox";
import { SCENES } from "./scenes";

// Follows a page of the manual from top to bottom, in one scratch home:
// - In a `console` block, each line after "$ " is run by a shell, and each line after "> " is typed in Hermes' chat.
//   What it prints must be the lines below it, where "…" alone stands for any lines.
// - A `jsonc` block must be valid settings. If it opens with a comment that names a config.json, it is saved there.
// - A comment such as <!-- scene: loop --> plays what an agent does at that point. See scenes.ts.
// - A `text` block must be something that the agent was told in the latest scene.

const STEPS = /^<!-- scene: (?<scene>[\w-]+) -->$|^```(?<kind>console|jsonc|text)\n(?<text>[^]*?)^```$/gm;
const ID = /\b[\da-f]{8}\b/g;

/** What differs from run to run: days, times, durations, and the names of snapshots and topics. */
const VARYING =
  /\b[A-Z][a-z]{2} \d\d?\b|\d+月\d+日|\d{4}-\d\d-\d\d(?:T[\d-]+Z)?|\d\d:\d\d(?::\d\d)?|\b\d+ (?:s|min)\b|brake-[\da-f]{24}/g;

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export const hasExamples = (page) => page.match(STEPS) !== null;

export class Reader {
  /** What stands in this run for each name on the page, such as the home folder or a stop's id. */
  private names = new Map();
  private status = 0;
  private told = "";
  private cwd;

  constructor(private sandbox) {
    sandbox.write("bin/brake", `#!/bin/sh\nexec "${process.execPath}" "${BRAKE}" "$@"\n`, 0o755);
    sandbox.env.PATH = `${sandbox.path("bin")}:${sandbox.env.PATH}`;
    sandbox.write("shop/Makefile", "");
    this.cwd = sandbox.path("shop");
    this.names.set("/home/me", sandbox.home);
  }

  async follow(page) {
    for (const { groups } of page.matchAll(STEPS)) {
      if (groups.scene) await this.play(groups.scene);
      else if (groups.kind === "jsonc") this.save(groups.text);
      else if (groups.kind === "text") assert.ok(this.asShown(this.told).includes(groups.text), this.told);
      else for (const exchange of groups.text.split(/^(?=[$>] )/m)) await this.type(exchange);
    }
  }

  private async play(scene) {
    assert.ok(scene in SCENES, `there is no scene ${scene}`);
    this.told = (await SCENES[scene](this.sandbox, this.names)) ?? "";
  }

  private asShown(text) {
    return [...this.names].reduce((shown, [name, real]) => shown.replaceAll(real, name), text);
  }

  private save(settings) {
    assert.deepEqual(parseConfig(settings).problems, []);
    const file = /^\/\/ ~\/(\S*config\.json)\n/.exec(settings)?.[1];
    if (file) this.sandbox.write(file, settings);
  }

  private async type(exchange) {
    const [line, ...shown] = exchange.trimEnd().split("\n");
    let typed = line.slice(2);
    for (const [name, real] of this.names) typed = typed.replaceAll(name, real);
    const printed = line.startsWith("$") ? await this.inShell(typed) : this.inChat(typed);
    this.compare(line, shown.join("\n"), this.asShown(printed).replace(/ +$/gm, "").trim());
  }

  private async inShell(command) {
    const script = `exec 2>&1; (exit ${this.status}); ${command}`;
    const { stdout, status } = await this.sandbox.start("sh", ["-c", script], { cwd: this.cwd }).done;
    this.status = status;
    return stdout;
  }

  private inChat(message) {
    const input = JSON.stringify({ agent: "hermes", chat: "me", words: message.replace(/^\/brake/, "") });
    const { text, resumed } = JSON.parse(this.sandbox.call(["plugin-chat"], { input }).stdout);
    // The plugin says this instead once it has started the turn again.
    return resumed ?? text;
  }

  /** An id that the page shows for the first time stands for whichever id was printed in its place. */
  private compare(line, shown, printed) {
    const newIds = [];
    const pattern = escaped(shown.replace(VARYING, "<varies>"))
      .replace(/^…$/gm, "[^]*?")
      .replace(ID, (id) => {
        if (this.names.has(id)) return id;
        if (newIds.includes(id)) return `\\k<id${id}>`;
        newIds.push(id);
        return `(?<id${id}>[\\da-f]{8})`;
      });
    const match = new RegExp(`^${pattern}$`).exec(printed.replace(VARYING, "<varies>"));
    if (!match) assert.fail(`${line}\nThe page shows:\n${shown}\n\nBut it printed:\n${printed}\n`);
    for (const id of newIds) this.names.set(id, match.groups[`id${id}`]);
  }
}
