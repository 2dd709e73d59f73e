import type { Home } from "../../store/settings/home";
import { runOnStop } from "../status/on-stop";
import type { Checkup } from "./doctor";

const TRIAL = {
  ...{ id: "test", reason: "test", agent: null, folder: null, action: "", error: "" },
  text: "This is a test of Agent Brake's onStop setting. No agent was stopped.",
};

/** Really runs the user's `onStop` program, so they get a message. */
export async function tryOnStop(home: Home): Promise<Checkup> {
  const { onStop } = home.config;
  const failure = onStop.length > 0 ? await runOnStop(home, onStop, TRIAL) : "no onStop program is set";
  if (failure === undefined) return { subject: "onStop", summary: "ran, with a test message", findings: [] };
  const remedy = `Set "onStop" in ${home.configFile} to a program and its arguments. No shell reads them.`;
  return { subject: "onStop", summary: "failed", findings: [{ severity: "problem", message: `${failure}.`, remedy }] };
}
