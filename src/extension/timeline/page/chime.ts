const NOTES_HZ = [880, 659];
const NOTE_SECONDS = 0.22;
const PERMISSION_MS = 2000;

const wait = (ms: number): Promise<void> => new Promise((settle) => setTimeout(settle, ms));

/** Two falling notes. Returns false if the browser allows no sound yet. */
export async function chime(): Promise<boolean> {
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
