import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { closeStop } from "../src/features/stops/control";
import { Overview } from "../src/features/status/overview";
import { liveWindows } from "../src/store/presence/watchers";
import { openHome } from "../src/store/settings/home";
import { SessionLog } from "../src/store/sessions/session-log";
import { Editor, hasEditor } from "../test/support/editor";
import { Sandbox } from "../test/support/sandbox";
import { times } from "../test/support/scenario";
import { until } from "../test/support/wait";
import { bundled, figure, loggedActions } from "./support";

const [SESSIONS, ROUNDS, EVENTS] = [20, 10, 500];
const ESCALATION_MS = 15_000;

describe("under load", () => {
  let sandbox, home, editor;
  beforeEach(() => {
    sandbox = new Sandbox();
    home = openHome(sandbox.env);
  });
  afterEach(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  (hasEditor ? it : it.skip)("loses, leaks and repeats nothing with 20 sessions and two windows", async () => {
    editor = await new Editor(sandbox).start();
    const folders = ["one", "two"].map((name) => join(sandbox.dir, name));
    const shown = [];
    for (const [window, folder] of folders.entries()) {
      mkdirSync(folder);
      // VS Code writes each error notification to the console, also those for which there is no room on screen.
      (await editor.open(folder)).page.on("console", (message) => {
        const action = /is stopped: “(make .*?)”/.exec(message.text())?.[1];
        if (action) shown.push({ action, window, at: Date.now() });
      });
    }
    await until("both windows to attend", () => liveWindows(home).length === 2);

    const started = Date.now();
    const script = bundled(sandbox, "agent");
    const agents = times(SESSIONS, (i) =>
      sandbox.start(process.execPath, [script, `s${i}`, `${ROUNDS}`, `${EVENTS}`], { cwd: folders[i % 2] }),
    );
    const overview = new Overview(home);
    const opened = new Map();
    while (agents.some(({ finished }) => !finished)) {
      for (const { id, action, at } of overview.status().stops) {
        if (!shown.some((one) => one.action === action)) continue;
        opened.set(action, at);
        closeStop(home, id, { how: "answer", text: `answer to ${action}.` });
      }
      await sleep(100);
    }

    agents.forEach(({ stdout, stderr }, i) => {
      const actions = times(ROUNDS, (round) => [
        ...times(EVENTS - 3, (event) => `touch s${i}-${round}-${event}`),
        ...times(3, `make s${i}-${round}`),
      ]);
      assert.deepEqual(loggedActions(home, `s${i}`), actions.flat(), stderr);
      assert.deepEqual(
        stdout.match(/answer to [^.]*/g),
        times(ROUNDS, (round) => `answer to make s${i}-${round}`),
      );
      assert.deepEqual([...new Set(stdout.match(/\bs\d+(?=-)/g))], [`s${i}`]);
      for (const action of times(ROUNDS, (round) => `make s${i}-${round}`)) {
        const windows = shown.filter((one) => one.action === action);
        const prompt = windows.filter(({ window, at }) => window === i % 2 || at - opened.get(action) < ESCALATION_MS);
        assert.deepEqual(
          prompt.map(({ window }) => window),
          [i % 2],
          action,
        );
      }
    });
    assert.equal(existsSync(sandbox.path(".agent-brake/faults.log")), false);
    const seconds = Math.round((Date.now() - started) / 1000);
    figure(`${SESSIONS * ROUNDS * EVENTS} events, ${opened.size} stops, ${shown.length} notifications, ${seconds} s`);
  });

  it("loses no event of a log that is shortened while it is written", async () => {
    const script = bundled(sandbox, "agent");
    const agent = sandbox.start(process.execPath, [script, "long", "1", "5000"]);
    await until("the log to have grown", () => loggedActions(home, "long").length > 100);
    let cuts = 0;
    for (; !agent.finished; cuts++) {
      new SessionLog(home, "claude.long").shorten(2000);
      await sleep(20);
    }
    assert.equal(new SessionLog(home, "claude.long").session.histories[0].history.calls, 5000);
    assert.ok(loggedActions(home, "long").length < 5000);
    figure(`5000 events, ${cuts} attempts to shorten`);
  });
});
