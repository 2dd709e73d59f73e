import type { Home } from "../../store/settings/home";
import { runOnStop } from "../alerts/on-stop";
import { trialAlert } from "../alerts/set-up";
import type { Checkup } from "./doctor";

/** Really runs the user's `onStop` program, so they get a message. */
export async function tryOnStop(home: Home): Promise<Checkup> {
  const { onStop } = home.config;
  const failure = onStop.length > 0 ? await runOnStop(home, onStop, trialAlert()) : "no onStop program is set";
  if (failure === undefined) return { subject: "onStop", summary: "ran, with a test message", findings: [] };
  const remedy = `Set "onStop" in ${home.configFile} to a program and its arguments. No shell reads them.`;
  return { subject: "onStop", summary: "failed", findings: [{ severity: "problem", message: `${failure}.`, remedy }] };
}
