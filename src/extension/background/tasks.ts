import { decisions } from "../../features/history/decisions";
import { explain } from "../../features/history/explain";
import { trust } from "../../features/lint/trust";
import { connect, disconnect, disconnectAll } from "../../features/setup/connect";
import { doctor } from "../../features/setup/doctor";
import { installLauncher } from "../../features/setup/install";
import { settleStandingText } from "../../features/setup/uninstalled";
import { tokensSpent } from "../../features/status/cost";
import { closeStop, pause, reset, resetAll, resume } from "../../features/stops/control";
import { neverStopFor } from "../../features/stops/ignore";
import { noteEditor } from "../../store/installation/editors";
import type { Home } from "../../store/settings/home";
import { cancelAudit, runAudit } from "../audit/auditing";
import { readForPage } from "../timeline/readings";
import { look } from "./status-reader";

function installForEditor(home: Home, dist: string, profiles: string): void {
  noteEditor(home, dist, profiles);
  installLauncher(home, dist);
  settleStandingText(home);
}

/** Whatever may start a program, wait for a lock or read without bound. Arguments and results are plain data. */
export const TASKS = {
  look,
  connect,
  disconnect,
  disconnectAll,
  installLauncher,
  installForEditor,
  doctor,
  runAudit,
  cancelAudit,
  readForPage,
  decisions,
  explain,
  tokensSpent,
  closeStop,
  neverStopFor,
  reset,
  resetAll,
  pause,
  resume,
  trust,
  /** Answers once the tasks before it have had their turn. */
  catchUp: (): void => undefined,
};

export type Tasks = typeof TASKS;
