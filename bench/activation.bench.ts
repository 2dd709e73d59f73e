// What the extension costs a VS Code window: its size, its activation, and its host's CPU and memory while idle.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openHome } from "../src/store/settings/home";
import { Editor, hasEditor } from "../test/support/editor";
import { ROOT, Sandbox } from "../test/support/sandbox";
import { ageSession, storeSession } from "../test/support/aged";
import { percentile, report } from "./figures";

const STARTS = 7;
const SETTLE_MS = 15_000;
const IDLE_SECONDS = 60;
const TICK_MS = 10;

function procFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** The fields after the program's name. */
const statOf = (pid) => procFile(pid, "stat").split(") ").at(-1).split(" ").map(Number);

/** The newest extension host in the server's process group. */
function hostOf({ server }) {
  const hosts = readdirSync("/proc").filter(
    (pid) => statOf(pid)[2] === server.child.pid && procFile(pid, "cmdline").includes("--type=extensionHost"),
  );
  return hosts.sort((a, b) => statOf(b)[19] - statOf(a)[19])[0];
}

/** As VS Code itself measures it: loading the code, and the call of `activate`. Our large bundle is read after both. */
async function activationTime(window, extension) {
  const row = window.page.locator(".runtime-extensions-editor .monaco-list-row", { hasText: extension });
  return Number(/(\d+)ms/.exec(await row.locator(".activation-time").innerText())[1]);
}

/** A window's start keeps every core busy, so two built-in extensions that start at the same moment give the scale. */
async function measureActivation(editor) {
  const times = new Map(["Agent Brake", "Merge Conflict", "Node Debug Auto-attach"].map((name) => [name, []]));
  for (let start = 0; start < STARTS; start++) {
    const window = await editor.open();
    await window.waitForStatus("Brake:");
    await window.command("Developer: Show Running Extensions");
    for (const [name, taken] of times) taken.push(await activationTime(window, name));
    await window.page.close({ runBeforeUnload: true });
    await sleep(SETTLE_MS / 3);
  }
  for (const [name, taken] of times)
    report(`  activation of ${name}, median of ${taken.join(" ")}`, percentile(taken, 0.5), " ms");
  const median = (name) => percentile(times.get(name), 0.5);
  report("  ours against Merge Conflict's", median("Agent Brake") / median("Merge Conflict"), "×", 1.5);
}

async function measureIdle(editor) {
  const window = await editor.open();
  await sleep(SETTLE_MS);
  const host = hostOf(editor);
  const cpuMs = () => (statOf(host)[11] + statOf(host)[12]) * TICK_MS;
  const before = cpuMs();
  await sleep(IDLE_SECONDS * 1000);
  report("  idle CPU of the whole extension host", (cpuMs() - before) / IDLE_SECONDS / 10, "% of a core");
  report("  its resident memory", Number(/VmRSS:\s*(\d+)/.exec(procFile(host, "status"))[1]) / 1024, " MB");
  await window.page.close({ runBeforeUnload: true });
}

/** Undefined `sessions` stands for VS Code without the extension. */
async function measure(sessions) {
  const sandbox = new Sandbox();
  const editor = new Editor(sandbox);
  const bare = sessions === undefined;
  console.log(bare ? "  without the extension" : `  with ${sessions} stored sessions`);
  try {
    sandbox.brake("connect", "claude");
    const home = openHome(sandbox.env);
    for (let i = 0; i < sessions; i++) ageSession(storeSession(home, `s${i}`, { passes: 20 }), 1 + (i % 28));
    await editor.start({ bare });
    await measureIdle(editor);
    if (!bare) await measureActivation(editor);
  } finally {
    await editor.stop();
    sandbox.dispose();
  }
}

async function main() {
  report("the .vsix", statSync(join(ROOT, "agent-brake.vsix")).size / 1000, " kB", 2000);
  if (hasEditor && process.platform === "linux") for (const sessions of [undefined, 0, 1000]) await measure(sessions);
}

void main();
