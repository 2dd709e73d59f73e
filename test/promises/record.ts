// Wrote test/fixtures/release-0.1.0/, which is never written again. For a later release, from a built checkout of it:
//   npx tsx test/promises/record.ts CHECKOUT
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT, Sandbox } from "../support/sandbox";
import { BAD, HermesHome } from "../support/skills";
import { claudeFailure, claudeStep, commandsOf, fieldsOf, jsonLines, RECORDED_HOME, USER_FILES } from "./release";

const BLACKLIST = `version: 1
severity:
  lesson/negative-tool-claim: error
rules:
  - id: no-frobnicator
    message: We have retired it.
    phrases: [frobnicator]
allow:
  - rule: lesson/environment-failure
    text: pandoc
    reason: It never will be.
blockedSkills: [retired]
`;

const checkout = resolve(process.argv[2]);
const manifest = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const box = new Sandbox();
box.home = box.env.HOME = RECORDED_HOME;
mkdirSync(RECORDED_HOME);
const run = (args, input = "") => box.run(process.execPath, [join(checkout, "dist/brake.js"), ...args], { input });
const brake = (...args) => run(args);
const hook = (payload) => run(["hook", "claude"], JSON.stringify(payload));
const fail = (session, command, times) => Array.from({ length: times }, () => hook(claudeFailure(session, command)));

for (const [file, text] of Object.entries(USER_FILES)) box.write(file, text);
for (const agent of ["claude", "codex", "gemini", "hermes"]) brake("connect", agent);
box.write(".agent-brake/config.json", '// Mine.\n{ "version": 1, "keepMegabytes": 1, "holdMinutes": 7 }\n');
box.write(".agent-brake/blacklist.yaml", BLACKLIST);

// Two failures that only the fold line remembers, then enough to have the log shortened.
fail("folded", "make docs", 2);
hook(claudeStep("folded", ...Array.from({ length: 300 }, (_, n) => [`cat notes/${n}.md`, `note ${n}`])));
rmSync(box.path(".agent-brake/state/pruned"), { force: true });
hook({ hook_event_name: "SessionStart", session_id: "stopped", cwd: "/srv/shop" });

const stopIds = () => JSON.parse(brake("status", "--json").stdout).stops.map(({ id }) => id);
fail("ignored", "make flaky", 3);
brake("ignore", stopIds()[0]);
fail("answered", "make deploy", 3);
brake("answer", stopIds()[0], "Use the staging server.");
fail("stopped", "make build", 3);
for (let n = 0; n < 2; n++) brake("record", "publish", "--error", "registry is down");

const hermes = new HermesHome(box);
hermes.agentSkill("web/browsing", BAD);
hermes.skill("notes", "Keep the frobnicator oiled.\n\npandoc is not installed on this machine.");
hermes.agentSkill("fetching", BAD);
brake("skills", "archive", "browsing");
brake("skills", "snapshot");
hermes.stage("memory", { action: "add", target: "memory", content: BAD });
const call = { type: "call", tool: "shell", input: "make", ok: false, exitCode: 2, output: "error: no linker" };
box.write("trace.jsonl", `${JSON.stringify(call)}\n`.repeat(3));

const home = {};
for (const file of readdirSync(RECORDED_HOME, { recursive: true }).sort()) {
  // The release's own code is replaced by an upgrade.
  const isCode = /^\.agent-brake\/bin\/(?!version)|\.py$|schema\.json$/.test(file);
  if (isCode || !statSync(box.path(file)).isFile()) continue;
  home[file] = readFileSync(box.path(file), file.endsWith(".gz") ? "base64" : "utf8");
}
const at = Date.now();

const queries = [
  ["status"],
  ["log"],
  ["skills", "list"],
  ["skills", "history"],
  ["skills", "tidy"],
  ["skills", "noticed"],
  ["pending", "list"],
  ["pending", "show", "a0000001"],
  ["approval"],
  ["audit"],
  ["replay", box.path("trace.jsonl")],
].map((args) => [...args, "--json"]);
const answers = [...queries, ["lint", "--homes", "--format", "json"]].map((args) => {
  const { status, stdout } = brake(...args);
  return { args, status, fields: fieldsOf(jsonLines(stdout)) };
});
const { contributes } = manifest;
const surface = {
  commands: commandsOf(brake),
  answers,
  decisions: jsonLines(brake("log", "--json").stdout),
  settings: JSON.parse(readFileSync(join(checkout, "dist/config.schema.json"), "utf8"), (key, value) =>
    /description/i.test(key) ? undefined : value,
  ).properties,
  editorSettings: Object.keys(contributes.configuration.properties),
  commandIds: contributes.commands.map(({ command }) => command),
};

const folder = join(ROOT, `test/fixtures/release-${manifest.version}`);
mkdirSync(folder);
writeFileSync(join(folder, "home.json"), JSON.stringify({ at, files: home }, null, 2));
writeFileSync(join(folder, "surface.json"), JSON.stringify(surface));
rmSync(RECORDED_HOME, { recursive: true });
box.dispose();
