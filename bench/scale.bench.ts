// Commands over much stored state: each at two sizes, to show that cost grows with the work and no faster.
import { readFileSync, writeFileSync } from "node:fs";
import { logFile } from "../src/store/sessions/session-log";
import { openHome } from "../src/store/settings/home";
import { openSession } from "../src/features/live/effects";
import { storeSession } from "../test/support/aged";
import { BRAKE, Sandbox } from "../test/support/sandbox";
import { times } from "../test/support/scenario";
import { report } from "./figures";

const SESSIONS = 10_000;

/** Runs a command. Its CPU time is given too, since that means something on a busy machine. */
function measured(sandbox, args) {
  const probe = 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));';
  const command = ["--require", sandbox.write("usage.cjs", probe), BRAKE, ...args];
  const started = performance.now();
  const { status, stdout, stderr } = sandbox.run(process.execPath, command, { maxBuffer: 1e8, timeout: 120_000 });
  const ms = performance.now() - started;
  if (status !== 0) throw new Error(`brake ${args.join(" ")} failed: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  return { stdout, ms, cpuMs: (userCPUTime + systemCPUTime) / 1000, megabytes: maxRSS / 1024 };
}

function resetAll(names) {
  const sandbox = new Sandbox();
  for (let n = 0; n < names; n++) {
    const action = { agentBrake: 1, name: `action-${n}`, count: 1, at: Date.now() };
    sandbox.write(`.agent-brake/state/brake/action-${n}.json`, JSON.stringify(action));
  }
  if (sandbox.status().actions.length !== names) throw new Error("Not every name was counted.");
  const result = measured(sandbox, ["reset", "--all"]);
  if (sandbox.status().actions.length > 0) throw new Error("Not every name was reset.");
  sandbox.dispose();
  report(`reset --all, ${names} names`, result.ms, " ms");
  return result;
}

/** Every session has just been written, with five calls. They are copies of one that went through the real store. */
function status(ended) {
  const sandbox = new Sandbox();
  const home = openHome(sandbox.env);
  openSession(home, { agent: "claude", session: "model", cwd: sandbox.project });
  const model = storeSession(home, "model", { passes: 5 });
  if (ended) model.append([{ type: "end" }]);
  const text = readFileSync(logFile(home, model.key), "utf8");
  model.remove();
  for (let n = 0; n < SESSIONS; n++)
    writeFileSync(logFile(home, `claude.s${n}`), text.replaceAll('"model"', `"s${n}"`));
  const runs = times(3, () => measured(sandbox, ["status", "--json"]));
  const { stdout, ms, cpuMs } = runs.sort((a, b) => a.ms - b.ms)[1];
  if (JSON.parse(stdout).sessions.length !== (ended ? 0 : SESSIONS))
    throw new Error("The sessions are not as written.");
  sandbox.dispose();
  report(`status, ${SESSIONS} sessions that ${ended ? "have just ended" : "are all running"}`, ms, " ms", 1000);
  report("  of CPU", cpuMs, " ms");
}

function snapshot(skills) {
  const sandbox = new Sandbox();
  const names = times(skills, (n) => `skill-${n}`);
  for (const [n, name] of names.entries()) {
    const text = `---\nname: ${name}\ndescription: Does task ${n}.\n---\n${`Run step ${n} and check it.\n`.repeat(80)}`;
    sandbox.write(`.hermes/skills/group-${n % 50}/${name}/SKILL.md`, text);
  }
  const records = Object.fromEntries(names.map((name) => [name, { created_by: "agent" }]));
  sandbox.write(".hermes/skills/.usage.json", JSON.stringify(records));
  const result = measured(sandbox, ["skills", "snapshot", "--json"]);
  if (JSON.parse(result.stdout).skills.length !== skills) throw new Error("Not every skill was kept.");
  sandbox.dispose();
  report(`skills snapshot, ${skills} skills`, result.ms, " ms");
  report("  of CPU", result.cpuMs, " ms");
  report("  peak resident memory", result.megabytes, " MB");
  return result;
}

const [fewNames, manyNames] = [250, 2500].map(resetAll);
report("CPU for 10 times the names", manyNames.cpuMs / fewNames.cpuMs, "×", 10);
status(true);
status(false);
const [fewSkills, manySkills] = [2000, 20_000].map(snapshot);
report("CPU for 10 times the skills", manySkills.cpuMs / fewSkills.cpuMs, "×", 10);
report("memory for 10 times the skills", manySkills.megabytes / fewSkills.megabytes, "×", 1.5);
