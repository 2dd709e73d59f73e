import { symlinkSync, utimesSync } from "node:fs";
import { codex, hasCodex } from "../support/codex";
import { Editor, hasEditor } from "../support/editor";
import { AgentRun } from "../support/hooked-agent";
import { times } from "../support/scenario";
import { longSession, writeTranscript } from "../support/transcripts";

(hasEditor && hasCodex ? describe : describe.skip)("what loops cost, in VS Code", () => {
  let run, editor, window;
  const report = (text) => window.page.locator(".part.editor .view-lines", { hasText: text }).waitFor();

  before(async () => {
    run = await new AgentRun(codex).connect();
    await run.play(times(3, run.build.command));
    editor = await new Editor(run.sandbox).start();
    window = await editor.open();
    await window.waitForStatus("Brake: OK");
  });
  after(async () => {
    await editor?.stop();
    run.dispose();
  });

  it("is shown for past sessions by a palette command", async () => {
    await window.command("Agent Brake: Audit Past Sessions");
    // A stopped Codex asks its model once more, and that response is a part of the loop's cost.
    await report(/1\sof\sthem\shad\s1\sloop,\swhich\stook\s4,040\stokens/);
    await window.screenshot("audit");
    await window.notification(/While you were away.*\(4,040 tokens\)/).waitFor();
    await window.clearNotifications();
  });

  it("is in a stop's notification and in the tooltip", async () => {
    const running = await run.start(times(3, run.build.command));
    await window.notification(/Codex in project.* is stopped.*\(3,030 tokens\)/).waitFor();
    await window.statusItem.hover();
    await window.page.locator(".monaco-hover", { hasText: /failed 3 times.*3,030 tokens/ }).waitFor();
    await window.screenshot("cost");
    await window.page.keyboard.press("Escape");
    run.sandbox.brake("reset", "--all");
    await running.done;
  });

  it("shows the audit's progress, and can be cancelled", async () => {
    const long = writeTranscript(run.sandbox, "claude", "long", longSession(16));
    utimesSync(long, 1, 1);
    for (let n = 0; n < 500; n++) symlinkSync(long, long.replace("long", `copy-${n}`));
    await window.clearNotifications();
    await window.command("Agent Brake: Audit Past Sessions");
    await window.press(/Looking for loops: file ([3-9]|\d\d+) of 503/, "Cancel");
    await window.notification(/Cancelled, so this is only a part\. Found \d+ loops?, /).waitFor();
    // Only the lines in sight are drawn, and the summary is the first.
    await report(/^Cancelled,\sso\sthis/);
  });
});
