// The longest block of a real VS Code's extension host, as a second extension in it feels it, with 10,000 sessions.
import { chmodSync, copyFileSync, existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { logFile } from "../src/store/sessions/session-log";
import { openHome } from "../src/store/settings/home";
import { backdate, storeSession } from "../test/support/aged";
import { Editor, hasEditor } from "../test/support/editor";
import { Sandbox } from "../test/support/sandbox";
import { HookedSession } from "../test/support/scenario";
import { packageFixture } from "../test/support/terminal-agent";
import { longSession, writeTranscript } from "../test/support/transcripts";
import { until } from "../test/support/wait";
import { report } from "./figures";

const SESSIONS = 10_000;
const LIVE = 100;
const EXPIRED = 200;
const BLOCKS = "host-blocks.jsonl";
/** Long enough for one of the monitor's scans of every session. */
const SCAN_MS = 11_000;

/** Returns their logs. */
function storeSessions(sandbox) {
  const home = openHome(sandbox.env);
  const first = logFile(home, storeSession(home, "original", { passes: 20 }).key);
  return Array.from({ length: SESSIONS }, (_, n) => {
    const file = first.replace("original", `copy-${n}`);
    copyFileSync(first, file);
    if (n >= LIVE) backdate(file, 1 + (n % 20));
    return file;
  });
}

/** Connect asks Codex about its features, and this one takes its time. */
function addSlowCodex(sandbox) {
  const program = sandbox.write(join(sandbox.dir, "bin/codex"), "#!/bin/sh\nsleep 2\n");
  chmodSync(program, 0o755);
  sandbox.env.PATH = `${dirname(program)}:${sandbox.env.PATH}`;
}

async function measure(sandbox, what, work) {
  sandbox.write(BLOCKS, "");
  await work();
  // The meter notes a block only after it.
  await sleep(500);
  const lines = sandbox.read(BLOCKS).split("\n").filter(Boolean);
  const longest = (field) => Math.max(0, ...lines.map((line) => JSON.parse(line)[field]));
  report(`longest block during ${what}`, longest("late"), " ms", 50);
  report("  without the wait for a free core", longest("own"), " ms");
}

async function main() {
  const sandbox = new Sandbox();
  const editor = new Editor(sandbox);
  try {
    const logs = storeSessions(sandbox);
    const transcript = writeTranscript(sandbox, "claude", "long", longSession(60));
    addSlowCodex(sandbox);
    await editor.start({ extensions: [await packageFixture(sandbox, "block-meter")] });
    const window = await editor.open();
    await window.waitForStatus("Brake:");
    await until("the meter", () => existsSync(sandbox.path(BLOCKS)));
    // The workbench is still loading its other extensions.
    await sleep(SCAN_MS);

    await measure(sandbox, "a status with 10,000 sessions", () => sleep(SCAN_MS));
    await measure(sandbox, "a stop with a 60 MB transcript, and its answer", async () => {
      const session = new HookedSession(sandbox, "long");
      const send = session.send.bind(session);
      session.send = (event, fields) => send(event, { ...fields, transcript_path: transcript });
      const { reply } = await session.loop("make");
      await window.press("is stopped", "Continue");
      await reply;
    });
    await measure(sandbox, "connect", async () => {
      await window.command("Agent Brake: Connect Agent…");
      await window.pick("Codex");
      await window.notification("is connected").waitFor();
    });
    await measure(sandbox, "an audit", async () => {
      await window.command("Agent Brake: Audit Past Sessions");
      await window.page.locator(".output-view", { hasText: "loop" }).waitFor();
    });
    await measure(sandbox, "pruning", async () => {
      const expired = logs.slice(-EXPIRED);
      for (const file of expired) backdate(file, 400);
      rmSync(sandbox.path(".agent-brake/state/pruned"), { force: true });
      await until("an old session to go", () => !expired.every(existsSync));
    });
  } finally {
    await editor.stop();
    sandbox.dispose();
  }
}

if (hasEditor && process.platform === "linux") void main();
