import type { Home } from "../../store/settings/home";
import { runOnStop } from "../alerts/on-stop";
import { trialAlert } from "../alerts/set-up";
import type { Checkup } from "./doctor";
import { t } from "../../text/l10n";
import { withFullStop } from "../../text/punctuation";

/** Really runs the user's `onStop` program, so they get a message. */
export async function tryOnStop(home: Home): Promise<Checkup> {
  const { onStop } = home.config;
  const failure = onStop.length > 0 ? await runOnStop(home, onStop, trialAlert()) : t("no onStop program is set");
  if (failure === undefined) return { subject: "onStop", summary: t("ran, with a test message"), findings: [] };
  const remedy = t('Set "onStop" in {configFile} to a program and its arguments. No shell reads them.', {
    configFile: home.configFile,
  });
  return {
    subject: "onStop",
    summary: t("failed"),
    findings: [{ severity: "problem", message: withFullStop(failure), remedy }],
  };
}
