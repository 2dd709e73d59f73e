import { existsSync, realpathSync } from "node:fs";
import { dirname, basename } from "node:path";
import type { ConnectOptions, Connector, ConnectResult, Diagnosis } from "../../agents/connector";
import { CONNECTABLE, connectedAgents, setups } from "../../agents";
import { agentName } from "../../agents/names";
import { forgetConnection, noteConnection, type Owner } from "../../store/installation/connections";
import { isInAnyEditor, noteEditor } from "../../store/installation/editors";
import { messageOf } from "../../system/files";
import { openHome, type Home } from "../../store/settings/home";
import { versionsFolder } from "../../store/installation/versions";
import { UserError } from "../../system/user-error";
import { blockSkills } from "../gate/block-skills";
import { ensureConfig, installLauncher } from "./install";
import { ensureInstructions } from "../instructions/instructions";
import { movedBy, viewsOf } from "../../agents/views";
import { withoutBlock } from "../../agents/kit/marked-block";
import { changedUserFiles, removeIfEmpty, restoreUserFile } from "../../agents/kit/user-files";
import { inEnglish, t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

/** Takes our instructions out of every project to which Add Instructions to Copilot has added them. */
function removeProjectInstructions(home: Home): { notes: string[]; failures: string[] } {
  const [notes, failures] = [new Array<string>(), new Array<string>()];
  for (const file of changedUserFiles(home).filter((path) => basename(path) === "copilot-instructions.md")) {
    try {
      restoreUserFile(home, file, withoutBlock);
      removeIfEmpty(dirname(file));
      notes.push(t("Our instructions are out of {file}.", { file }));
    } catch (error) {
      failures.push(t("Our instructions could not be taken out of {file}: {cause}", { file, cause: messageOf(error) }));
    }
  }
  return { notes, failures };
}

function connectorOf(agent: string): Connector {
  const connector = setups("connector").get(agent);
  if (!connector)
    throw new UserError(
      t("cannot connect {agent}; the agents are {connectable}", { agent, connectable: CONNECTABLE.join(", ") }),
    );
  return connector;
}

/** The `brake` in an editor's terminals is the launcher, which runs a copy of the extension's bundles. */
function ownerOf(home: Home, dist: string): Owner {
  const isCopy = existsSync(versionsFolder(home)) && dirname(dist) === realpathSync(versionsFolder(home));
  return noteEditor(home, dist) || (isCopy && isInAnyEditor(home)) ? "extension" : "command";
}

/** `dist` is the folder that holds the running bundles. The warnings say what still keeps the brake from working. */
export function connect(
  home: Home,
  agent: string,
  dist: string,
  options: ConnectOptions = {},
): Required<ConnectResult> & { warnings: string[]; suggestsBudget: boolean } {
  const connector = connectorOf(agent);
  const suggestsBudget = home.config.limits.length === 0 && connectedAgents(home).length === 0;
  ensureConfig(home);
  installLauncher(home, dist);
  const outcome = connector.connect(home, options);
  const feed = setups("planFeed").get(agent);
  const wantsPlan = options.plan === true || home.config.limits.some(({ scope }) => scope === "plan");
  // One that is on already is written anew, since our command may have moved.
  const fed = feed && (wantsPlan || feed.isOn(home)) ? feed.turnOn(home) : [];
  const owner = ownerOf(home, dist);
  noteConnection(home, agent, movedBy(agent), owner);
  // Connecting Hermes records its home, which is where the instructions then belong.
  const after = openHome(home.env);
  ensureInstructions(after);
  const unblocked = blockSkills(after, connectedAgents(after));
  const problems = (): Diagnosis[] =>
    connector.diagnose(after, home.user).filter(({ severity }) => severity === "problem");
  const told = inEnglish(problems).map(({ message }) => message);
  noteConnection(home, agent, movedBy(agent), owner, told);
  const warnings = [...problems().map(({ message, remedy }) => sentences(message, remedy)), ...unblocked];
  return {
    notices: [],
    keptScripts: [],
    suggestsApproval: false,
    suggestsMemory: false,
    ...outcome,
    notes: [...outcome.notes, ...fed],
    warnings,
    suggestsBudget,
  };
}

function disconnectHere(home: Home, agent: string): ConnectResult {
  const connector = connectorOf(agent);
  const connected = connectedAgents(home);
  if (connected.includes(agent))
    blockSkills(
      home,
      connected.filter((other) => other !== agent),
    );
  return connector.disconnect(home);
}

export function disconnect(home: Home, agent: string): ConnectResult {
  const outcome = disconnectHere(home, agent);
  if (!viewsOf(home, agent).some((view) => connectedAgents(view).includes(agent))) forgetConnection(home, agent);
  return outcome;
}

/** Undoes every connection, wherever it was made. A file that cannot be read keeps no other agent connected. */
export function disconnectAll(home: Home): { agents: string[]; notes: string[]; failures: string[] } {
  const [agents, notes, failures] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const [agent, connector] of setups("connector")) {
    for (const view of viewsOf(home, agent)) {
      try {
        if (!connector.isConnected(view)) continue;
        for (const note of disconnect(view, agent).notes) notes.add(note);
        agents.add(agent);
      } catch (error) {
        failures.add(
          t("{agent} could not be disconnected: {cause}", { agent: agentName(agent), cause: messageOf(error) }),
        );
      }
    }
    if (failures.size === 0) forgetConnection(home, agent);
  }
  const removed = removeProjectInstructions(home);
  return { agents: [...agents], notes: [...notes, ...removed.notes], failures: [...failures, ...removed.failures] };
}
