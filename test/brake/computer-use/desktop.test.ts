import assert from "node:assert/strict";
import { computerUseOf } from "../../../src/agents/hermes/computer-use";
import { traceEventOf } from "../../../src/agents/trace/read";
import { refusalOf } from "../../../src/brake/computer-use/desktop";
import { DEFAULT_POLICY } from "../../../src/brake/policy";
import { stepOf } from "../../../src/brake/classify/step";
import { advance } from "../../../src/brake/advance";
import { clearHistory, newHistory } from "../../../src/brake/streaks/history";
import { story, times } from "../story";

const use = (input, output = { ok: true }) => ({ tool: "other", name: "computer_use", input, output });
const capture = (more = {}) =>
  use(
    { action: "capture" },
    { mode: "ax", width: 800, height: 600, app: "Paint", window_title: "Sketch", total_elements: 9, ...more },
  );
const CLICK = { action: "click", element: 4 };
const missed = use(CLICK, { ok: false, message: "the element is gone" });
const crowded = capture({ total_elements: 501 });

function trackAfter(lines) {
  const track = newHistory();
  for (const line of lines) advance(track, stepOf(traceEventOf(line, 0).call), DEFAULT_POLICY);
  return track;
}

const refusal = (track, args, { now = 0, ...settings } = {}) =>
  refusalOf(track.desktop, computerUseOf(args).gui, now, { ...DEFAULT_POLICY, ...settings })?.rule;

describe("computer use", () => {
  it("is flagged when the same act fails twice, with a look between or not", () => {
    const idle = use(CLICK, { ok: true, effect: "suspected_noop" });
    assert.equal(story([capture(), idle, capture(), idle]), "gui-repeat at 4");
    assert.equal(refusal(trackAfter([capture(), missed]), CLICK), undefined);
    assert.equal(refusal(trackAfter([capture(), missed, use(CLICK), missed]), CLICK), undefined);
    assert.equal(refusal(trackAfter([capture(), missed, missed]), { action: "key", keys: "return" }), "gui-repeat");
  });

  it("is flagged by a tree of over 500 elements, with an image or without", () => {
    const summary = "capture mode=som 800x600 app=Mail window='Inbox'\n700 interactable element(s):";
    const image = use(
      { action: "capture" },
      { _multimodal: true, text_summary: summary, meta: { width: 800, height: 600, elements: 700 } },
    );
    assert.equal(story([crowded, crowded]), "gui-elements at 1");
    assert.equal(story([capture({ total_elements: 500 })]), "");
    assert.equal(refusal(trackAfter([image]), { ...CLICK, app: "mail" }), "gui-elements");
  });

  it("is refused outside the screen, allowing for a scaled screenshot", () => {
    const click = (x) => ({ action: "click", coordinate: [x, 10] });
    assert.equal(refusal(trackAfter([capture()]), click(799)), undefined);
    assert.equal(refusal(trackAfter([capture()]), click(900)), "gui-off-screen");
    assert.equal(refusal(trackAfter([]), click(-5)), "gui-off-screen");
    assert.equal(refusal(trackAfter([capture({ bounds_scale: 2 })]), click(1500)), undefined);
    assert.equal(story([capture(), use(click(900))]), "gui-off-screen at 2");
  });

  it("only gets a hint, once, on a canvas", () => {
    const canvas = capture({ elements: [{ role: "AXCanvas" }] });
    assert.equal(story([canvas, canvas]), "gui-canvas at 1");
    assert.equal(refusal(trackAfter([canvas]), CLICK), undefined);
  });

  it("may always look, drag, answer a dialog, sign in, and work in another window", () => {
    for (const action of ["capture", "scroll", "drag", "list_windows"])
      assert.equal(refusal(trackAfter([crowded]), { action }), undefined);
    const windows = [
      { elements: [{ role: "AXSheet" }] },
      { window_title: "Sign in - Accounts", total_elements: 900 },
      { app: "Notes" },
    ];
    for (const window of windows) assert.equal(refusal(trackAfter([crowded, capture(window)]), CLICK), undefined);
  });

  it("is free again after ten minutes or a prompt, and always with advisory", () => {
    const track = trackAfter([crowded]);
    assert.equal(refusal(track, CLICK, { now: 599_000 }), "gui-elements");
    assert.equal(refusal(track, CLICK, { now: 600_000 }), undefined);
    assert.equal(refusal(track, CLICK, { preset: "advisory" }), undefined);
    clearHistory(track);
    assert.equal(refusal(track, CLICK), undefined);
  });

  it("hears 'terminal first' for what a command can do", () => {
    const chores = [
      { action: "key", keys: "cmd+space" },
      { action: "type", text: "git push" },
      { ...CLICK, app: "Finder" },
    ];
    for (const chore of chores) assert.equal(story([use(chore), use(chore)]), "terminal-first at 1");
    assert.equal(story([capture({ app: "Xcode" }), use(CLICK)]), "terminal-first at 2");
    assert.equal(story([use({ action: "type", text: "Dear Ann" }), use({ action: "drag", app: "Finder" })]), "");
  });

  it("is no cycle when a key is pressed again and again", () => {
    assert.equal(story(times(9, use({ action: "key", keys: "down" }))), "");
  });

  it("keeps nothing that was typed", () => {
    const { call } = traceEventOf(use({ action: "type", text: "correct horse" }), 0);
    assert.doesNotMatch(JSON.stringify(stepOf(call)), /horse/);
  });

  it("does not include the browser's own actions", () => {
    assert.equal(computerUseOf({ action: "cua_browser_click" }).gui, undefined);
  });
});
