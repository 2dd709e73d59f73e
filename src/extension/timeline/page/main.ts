import type { FromPage, ToPage } from "../messages";
import { AnswerBox } from "./answer-box";
import { html, part, redraw } from "./dom";
import { history } from "./history";
import { picture } from "./picture";
import { report } from "./report";
import { spending } from "./spending";
import { attempts, events, heading } from "./story";
import type { History, Subject } from "../../../features/history/timeline/model";
import { speak, t } from "../../../text/l10n";

// The entry point of the page's script, which runs in the webview.

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

type Shown = Extract<ToPage, { type: "timeline" }>;

const editor = acquireVsCodeApi();
const send = (message: FromPage): void => editor.postMessage(message);
const box = new AnswerBox(send);
let shown: Shown = { type: "timeline", subject: undefined, choices: [] };
let listsAllStops = false;

const NOTES_HZ = [880, 659];
const NOTE_SECONDS = 0.22;
const PERMISSION_MS = 2000;

const wait = (ms: number): Promise<void> => new Promise((settle) => setTimeout(settle, ms));

/** Two falling notes. Returns false if the browser allows no sound yet. */
async function chime(): Promise<boolean> {
  const audio = new AudioContext();
  await Promise.race([audio.resume(), wait(PERMISSION_MS)]);
  const allowed = audio.state === "running";
  if (allowed) {
    NOTES_HZ.forEach((frequency, i) => {
      const start = audio.currentTime + 0.05 + i * NOTE_SECONDS;
      const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
      volume.gain.setTargetAtTime(0.25, start, 0.005).setTargetAtTime(0, start + 0.05, 0.12);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
    });
    await wait(1200);
  }
  await audio.close();
  return allowed;
}

function drawPicture(): void {
  const timeline = shown.reading?.value;
  const width = Math.max(280, part("picture").clientWidth);
  redraw("picture", ...(timeline ? picture(timeline.marks, timeline.calls, width) : []));
}

function drawHistory(past: History): void {
  const showAll = (): void => {
    listsAllStops = true;
    drawHistory(past);
  };
  redraw(
    "history",
    ...history(past, (subject) => send({ type: "show", subject }), listsAllStops ? undefined : showAll),
  );
}

function showTimeline(next: Shown): void {
  const { subject, reading, choices } = next;
  const moved = JSON.stringify(subject) !== JSON.stringify(shown.subject);
  if (!moved && !reading) return;
  shown = next;
  const timeline = reading?.value;
  const open = choices.length > 0;
  part("timeline").hidden = !subject;
  part("spending").hidden = Boolean(subject);
  part("report").hidden = Boolean(subject);
  part("all").hidden = !timeline?.marks.length;
  const waiting = reading
    ? t("This timeline cannot be shown: {cause}.", { cause: reading.error ?? "" })
    : t("Reading the timeline…");
  redraw("heading", ...(timeline ? heading(timeline, open) : [html("p", {}, waiting)]));
  drawPicture();
  redraw("attempts", ...(timeline ? attempts(timeline) : []));
  redraw("events", timeline && events(timeline));
  box.show(subject, timeline?.stop?.id, choices);
  redraw("announcer", open ? t("Stopped: {what}.", { what: timeline?.stop?.text ?? "" }) : timeline?.stop?.ending);
  if (!moved) return;
  scrollTo(0, 0);
  if (document.hasFocus()) part("heading").focus({ preventScroll: true });
}

addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  switch (data.type) {
    case "language":
      speak(data.language, data.translations);
      break;
    case "timeline":
      showTimeline(data);
      break;
    case "history": {
      const { value, error } = data.reading;
      if (value) drawHistory(value);
      else
        redraw("history", html("p", { class: "error" }, t("The history cannot be shown: {cause}.", { cause: error })));
      break;
    }
    case "spending": {
      const { value, error } = data.reading;
      redraw(
        "spending",
        ...(value
          ? spending(value)
          : [html("p", { class: "error" }, t("The spend cannot be shown: {cause}.", { cause: error }))]),
      );
      break;
    }
    case "report": {
      const { value, error } = data.reading;
      const show = (subject: Subject): void => send({ type: "show", subject });
      if (value) redraw("report", ...report(value, { show, open: (id) => send({ type: "open", id }) }));
      else redraw("report", html("p", { class: "error" }, t("The report cannot be shown: {cause}.", { cause: error })));
      break;
    }
    case "answered":
      box.answered(data.subject);
      break;
    case "chime":
      void chime().then((played) => played || send({ type: "muted" }));
  }
});
new ResizeObserver(() => requestAnimationFrame(drawPicture)).observe(part("picture"));
send({ type: "ready" });
