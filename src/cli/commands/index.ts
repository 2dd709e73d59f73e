import type { Command } from "commander";
import { registerAlerts } from "./alerts";
import { registerAudit } from "./audit";
import { registerConnect } from "./connect";
import { registerDemo } from "./demo";
import { registerDoctor } from "./doctor";
import { registerExplain } from "./explain";
import { registerPluginChat } from "./plugin-chat";
import { registerHook } from "./hook";
import { registerIgnore } from "./ignore";
import { registerLint } from "./lint";
import { registerLog } from "./log";
import { registerLsp } from "./lsp";
import { registerNamed } from "./named";
import { registerObserve } from "./observe";
import { registerPause } from "./pause";
import { registerRemedies } from "./remedies";
import { registerReplay } from "./replay";
import { registerReport } from "./report";
import { registerRun } from "./run";
import { registerPending } from "./pending";
import { registerSkills } from "./skills";
import { registerStatus } from "./status";
import { registerStops } from "./stops";
import { registerUsage } from "./usage";
import { registerDismiss } from "./dismiss";
import { registerStopped } from "./stopped";
import { registerTrust } from "./trust";

/** In the order that `--help` lists them. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  registerDemo,
  registerReport,
  registerAudit,
  registerUsage,
  registerConnect,
  registerDoctor,
  registerRun,
  registerStatus,
  registerStops,
  registerRemedies,
  registerAlerts,
  registerDismiss,
  registerStopped,
  registerIgnore,
  registerTrust,
  registerPause,
  registerLog,
  registerExplain,
  registerReplay,
  registerNamed,
  registerObserve,
  registerSkills,
  registerPending,
  registerLint,
  registerLsp,
  registerHook,
  registerPluginChat,
];
