import { approve, reject, restore as restoreWrite } from "../../features/approvals/decide";
import { reviews } from "../../features/approvals/review";
import { addBlockedSkill } from "../../features/gate/block-skills";
import { applyBlacklist } from "../../features/gate/main";
import { decisions } from "../../features/history/decisions";
import { explain } from "../../features/history/explain";
import { checkClaims } from "../../features/lint/check-claims";
import { refuse, revoke, trust } from "../../features/lint/trust";
import { notePresence } from "../../features/report/away";
import { versionNotices } from "../../features/setup/agent-version";
import { connect, disconnect, disconnectAll } from "../../features/setup/connect";
import { doctor } from "../../features/setup/doctor";
import { installLauncher } from "../../features/setup/install";
import { isOnPlan } from "../../features/setup/plan-setup";
import { settleStandingText } from "../../features/setup/uninstalled";
import { archive, restore } from "../../features/skills/archive";
import { fixItem, undoFix } from "../../features/skills/fix-lessons";
import { leftByTidy, listSkills, tidy, tidyProposals } from "../../features/skills/list";
import { rollback } from "../../features/skills/rollback";
import { rounds } from "../../features/skills/snapshots";
import { takeNewFlags } from "../../features/skills/survey";
import { tokensSpent } from "../../features/status/cost";
import { answerable } from "../../features/stops/answerable";
import { remedyFor, remember } from "../../features/stops/remember";
import { closeStop, pause, reset, resetAll, resume } from "../../features/stops/control";
import { neverStopFor } from "../../features/stops/ignore";
import { proposals, type Proposal } from "../../features/usage/propose";
import { SpendingReader } from "../../features/usage/usage";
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

/** A history that cannot be read only leaves fewer samples. `brake usage` names it. */
function proposeLimits(home: Home): Proposal[] {
  return proposals(new SpendingReader(undefined).read(home, () => undefined));
}

/** Whatever may start a program, wait for a lock or read without bound. Arguments and results are plain data. */
export const TASKS = {
  look,
  connect,
  versionNotices,
  disconnect,
  disconnectAll,
  installLauncher,
  installForEditor,
  doctor,
  runAudit,
  cancelAudit,
  readForPage,
  notePresence,
  decisions,
  explain,
  tokensSpent,
  answerable,
  closeStop,
  remedyFor,
  remember,
  neverStopFor,
  reset,
  resetAll,
  pause,
  resume,
  trust,
  refuse,
  revoke,
  proposeLimits,
  isOnPlan,
  reviews,
  approve,
  reject,
  restoreWrite,
  listSkills,
  tidyProposals,
  leftByTidy,
  tidy,
  archive,
  restore,
  rounds,
  rollback,
  takeNewFlags,
  checkClaims,
  fixItem,
  undoFix,
  addBlockedSkill,
  applyBlacklist,
  /** Answers once the tasks before it have had their turn. */
  catchUp: (): void => undefined,
};

export type Tasks = typeof TASKS;
