import { execFile } from "node:child_process";

const TIMEOUT_MS = 5000;
const WINDOWS = "(New-Object Media.SoundPlayer (Join-Path $env:windir 'Media/Windows Exclamation.wav')).PlaySync()";
const FREEDESKTOP = "/usr/share/sounds/freedesktop/stereo/dialog-warning.oga";

const PLAYERS: Partial<Record<NodeJS.Platform, [string, ...string[]][]>> = {
  darwin: [["/usr/bin/afplay", "/System/Library/Sounds/Glass.aiff"]],
  win32: [["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", WINDOWS]],
  linux: [
    ["paplay", FREEDESKTOP],
    ["pw-play", FREEDESKTOP],
    ["canberra-gtk-play", "--id", "dialog-warning"],
  ],
};

/** Plays one of the system's own alerts on this machine. Returns whether any player could. */
export async function playSystemSound(env = process.env, platform = process.platform): Promise<boolean> {
  for (const [program, ...args] of PLAYERS[platform] ?? []) {
    const played = await new Promise<boolean>((settle) => {
      execFile(program, args, { env, timeout: TIMEOUT_MS, windowsHide: true }, (error) => settle(!error));
    });
    if (played) return true;
  }
  return false;
}
