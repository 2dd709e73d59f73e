// What the extension costs a VS Code window: its size, its activation, and its host's CPU and memory while idle.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openHome } from "../src/store/home";
import { Editor, hasEditor } from "../test/support/editor";
import { ROOT, Sandbox } from "../test/support/sandbox";
import { ageSession, storeSession } from "../test/support/aged";
import { percentile, report } from "./figures";

const STARTS = 5;
const IDLE_SECONDS = 30;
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

/** As VS Code itself measures it: loading the code, and the call of `activate`. */
async function activationTime(window) {
  await window.waitForStatus("Brake:");
  await window.command("Developer: Show Running Extensions");
  const row = window.page.locator(".runtime-extensions-editor .monaco-list-row", { hasText: "Agent Brake" });
  return Number(/(\d+)ms/.exec(await row.locator(".activation-time").innerText())[1]);
}

async function measure(sessions) {
  const sandbox = new Sandbox();
  const editor = new Editor(sandbox);
  try {
    sandbox.brake("connect", "claude");
    const home = openHome(sandbox.env);
    for (let i = 0; i < sessions; i++) ageSession(storeSession(home, `s${i}`, { passes: 20 }), 1 + (i % 28));
    await editor.start();
    const times = [];
    let window;
    for (let start = 0; start < STARTS; start++) {
      await window?.page.close({ runBeforeUnload: true });
      window = await editor.open();
      times.push(await activationTime(window));
    }
    report(`${sessions} sessions, activation, median of ${times.join(" ")}`, percentile(times, 0.5), " ms", 50);
    if (process.platform !== "linux") return;
    await sleep(15_000);
    const host = hostOf(editor);
    const cpuMs = () => (statOf(host)[11] + statOf(host)[12]) * TICK_MS;
    const before = cpuMs();
    await sleep(IDLE_SECONDS * 1000);
    report("  idle CPU of the whole extension host", (cpuMs() - before) / IDLE_SECONDS / 10, "% of a core");
    report("  its resident memory", Number(/VmRSS:\s*(\d+)/.exec(procFile(host, "status"))[1]) / 1024, " MB");
  } finally {
    await editor.stop();
    sandbox.dispose();
  }
}

report("the .vsix", statSync(join(ROOT, "agent-brake.vsix")).size / 1000, " kB", 1500);
if (hasEditor) measure(0).then(() => measure(1000));
