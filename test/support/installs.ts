import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../src/store/version";
import { ROOT } from "./sandbox";
import { HookedSession } from "./scenario";

export const EXTENSION_ID = "agent-brake.agent-brake";

/** Puts the build into `folder` as if it were another version, and returns a function that runs its command. */
export function installAs(sandbox, folder, version = VERSION) {
  const dist = sandbox.path(join(folder, "dist"));
  cpSync(join(ROOT, "dist"), dist, { recursive: true, filter: (file) => !file.endsWith(".cache") });
  for (const file of readdirSync(dist).map((name) => join(dist, name))) {
    const text = readFileSync(file, "utf8").replaceAll(`"${VERSION}"`, `"${version}"`);
    if (/\.(js|py)$/.test(file)) writeFileSync(file, `${text}\n${file.endsWith(".py") ? "#" : "//"} ${version}`);
  }
  const brake = (...args) => sandbox.run(process.execPath, [join(dist, "brake.js"), ...args]);
  return Object.assign(brake, { file: join(dist, "brake.js") });
}

/** Starts the very line that Claude Code's settings hold for an event. */
export function startInstalledHook(sandbox, event, input) {
  const { hooks } = JSON.parse(sandbox.read(".claude/settings.json"));
  return sandbox.start("/bin/sh", ["-c", hooks[event][0].hooks[0].command], { input });
}

/** A session that goes through the installed lines and the launcher. */
export class InstalledSession extends HookedSession {
  async send(event, fields?) {
    const { status, stdout } = await startInstalledHook(this.sandbox, event, this.payload(event, fields)).done;
    if (status !== 0) throw new Error(`the hook exited with ${status}`);
    return stdout ? JSON.parse(stdout) : undefined;
  }
}

export async function hooksAnswer(sandbox) {
  return (await new InstalledSession(sandbox).send("SessionStart")) !== undefined;
}
