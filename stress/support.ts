import { buildSync } from "esbuild";
import { join } from "node:path";
import { readRecords } from "../src/store/journal/journal";
import { logFile } from "../src/store/sessions/session-log";

/** Bundles a script of this folder, so that many copies start quickly. */
export function bundled(sandbox, name) {
  const outfile = join(sandbox.dir, `${name}.js`);
  const entryPoints = [join(__dirname, `${name}.ts`)];
  buildSync({ entryPoints, outfile, bundle: true, platform: "node", mainFields: ["module", "main"] });
  return outfile;
}

export function loggedActions(home, session) {
  const actions = [];
  readRecords(logFile(home, `claude.${session}`), ({ type, step }) => type === "call" && actions.push(step.action));
  return actions;
}

export function figure(text) {
  console.log(`      ${text}`);
}
