import { findAgent } from "../../agents";
import type { Diagnosis } from "../../agents/connector";
import { programWord } from "../../store/installation/launcher";
import type { Home } from "../../store/settings/home";
import { findProgram, runLine } from "../../system/processes/programs";
import { listed } from "../../text/counted";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

export interface VersionCheck {
  /** Undefined if the agent is not on PATH, as when an editor's extension brings it, or if it does not say. */
  version: string | undefined;
  findings: Diagnosis[];
}

/** Asks the agent for its version, and says what is known of that one. */
export async function checkVersion(home: Home, agent: string): Promise<VersionCheck> {
  const { title, tried = [], setup } = findAgent(agent) ?? {};
  const connector = setup?.().connector;
  const file = connector && findProgram(connector.program, home.env);
  const said = file ? (await runLine(`${programWord(file)} --version`, { env: home.env })).stdout : "";
  const version = /\d+\.\d+\.\d+(?:-[a-z]+\.?\d*)?/.exec(said)?.[0];
  if (!version || tried.includes(version)) return { version, findings: [] };
  const untried: Diagnosis = {
    severity: "note",
    message: t("We have not run {agent} {version}, only {tried}.", {
      agent: title ?? agent,
      version,
      tried: listed([...tried]),
    }),
    remedy: t("After its first session, run brake doctor, which says whether we heard from it."),
  };
  return { version, findings: [untried, ...(connector?.versionFindings?.(version) ?? [])] };
}

/** The same in sentences, for whoever connects the agent. */
export async function versionNotices(home: Home, agent: string): Promise<string[]> {
  const { findings } = await checkVersion(home, agent);
  return findings.map(({ message, remedy }) => sentences(message, remedy));
}
