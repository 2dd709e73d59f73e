// From the moment that an event is written until the status bar of a real VS Code has changed.
import { setTimeout as sleep } from "node:timers/promises";
import { openSession } from "../src/features/live/effects";
import { countCalls } from "../src/features/live/verdicts";
import { openHome } from "../src/store/settings/home";
import { Editor, hasEditor } from "../test/support/editor";
import { Sandbox } from "../test/support/sandbox";
import { percentile, report } from "./figures";

async function measure() {
  const sandbox = new Sandbox();
  const editor = await new Editor(sandbox).start();
  const window = await editor.open();
  const log = openSession(openHome(sandbox.env), { agent: "claude", session: "bench", cwd: sandbox.project });
  const call = (ok) => ({
    tool: "shell",
    name: "Bash",
    input: "make",
    ok,
    output: ok ? `${Math.random()}` : "error: no rule",
    at: Date.now(),
  });
  await window.waitForStatus("Brake: OK");
  // The workbench is still loading its other extensions.
  await sleep(10_000);
  const delays = [];
  for (let round = 0; round < 100; round++) {
    const failing = round % 2 === 0;
    if (failing) countCalls(log, [call(false)], undefined);
    await sleep(100);
    const watch = await window.page.evaluateHandle(`({ seen: new Promise((seen) => {
      const bar = document.querySelector(".statusbar");
      const observer = new MutationObserver(() => {
        if (bar.textContent.includes("Brake: ${failing ? "L1" : "OK"}")) seen(Date.now(), observer.disconnect());
      });
      observer.observe(bar, { subtree: true, childList: true, characterData: true });
    }) })`);
    const written = Date.now();
    countCalls(log, [call(!failing)], undefined);
    delays.push((await watch.evaluate(({ seen }) => seen)) - written);
  }
  report("event to status bar, median", percentile(delays, 0.5), " ms");
  report("95th percentile", percentile(delays, 0.95), " ms", 100);
  await editor.stop();
  sandbox.dispose();
}

if (hasEditor) measure();
