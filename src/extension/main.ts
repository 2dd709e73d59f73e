import * as vscode from "vscode";
import { Brake } from "./brake";
import { actOnStop, resetEverything, resetSome, showActions } from "./commands/actions";
import { Approvals, chooseSwitches } from "./commands/approvals";
import { auditHistory } from "./commands/audit";
import { pickAndConnect, pickAndDisconnect } from "./commands/connect";
import { instructCopilot } from "./commands/copilot";
import { offerDemo, runDemo } from "./commands/demo";
import { editInstructions, openSettings } from "./commands/files";
import { pauseBrake, resumeBrake } from "./commands/pause";
import { runDoctor, showLog } from "./commands/reports";
import { moveSkill, pickAndRollBack, tidySkills } from "./commands/skills";
import { EXPLAIN, NEVER_STOP } from "./commands/stop-extras";
import { offerLauncher } from "./launcher";
import { LearningWatch } from "./learning-watch";
import { Diagnostics, editBlacklist } from "./lint/diagnostics";
import { attempt } from "./messages";
import { startNotifying } from "./notifier";
import { showStatusBar } from "./status-bar";
import { offerToConnect } from "./terminals/offer";
import { TerminalWatch } from "./terminals/watch";
import { ApprovalsView } from "./views/approvals";
import { SkillsView } from "./views/skills";

function start(context: vscode.ExtensionContext): void {
  const brake = new Brake(context);
  const terminals = new TerminalWatch(brake);
  const diagnostics = new Diagnostics(brake);
  const skills = new SkillsView(brake);
  const learning = new LearningWatch(brake, () => void skills.refresh());
  const pending = new ApprovalsView(brake);
  const approvals = new Approvals(brake, pending, (file) => learning.excuse(file));
  const commands: Record<string, (brake: Brake, args: unknown[]) => unknown> = {
    showActions,
    answer: () => actOnStop(brake, "Answer…"),
    neverStop: () => actOnStop(brake, NEVER_STOP),
    explain: () => actOnStop(brake, EXPLAIN),
    reset: resetSome,
    resetAll: resetEverything,
    pause: pauseBrake,
    resume: resumeBrake,
    connect: pickAndConnect,
    disconnect: pickAndDisconnect,
    doctor: runDoctor,
    openSettings,
    editInstructions,
    editBlacklist,
    checkAllSkills: () => diagnostics.checkAll(),
    refreshSkills: () => skills.refresh(),
    tidySkills,
    archiveSkill: (_, [node]) => moveSkill(brake, "archive", node),
    restoreSkill: (_, [node]) => moveSkill(brake, "restore", node),
    rollBackSkills: pickAndRollBack,
    reviewWrite: (_, [review]) => approvals.review(review),
    approveWrite: (_, args) => approvals.approve(args),
    rejectWrite: (_, args) => approvals.reject(args),
    approvalSettings: chooseSwitches,
    instructCopilot,
    watchTerminal: () => terminals.setActiveWatched(true),
    unwatchTerminal: () => terminals.setActiveWatched(false),
    showLog,
    audit: auditHistory,
    demo: runDemo,
  };
  context.subscriptions.push(
    terminals,
    diagnostics,
    skills,
    learning,
    pending,
    approvals,
    brake,
    showStatusBar(brake, () => terminals.watchesAny()),
    startNotifying(brake),
    offerToConnect(brake),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`agentBrake.${name}`, async (...args: unknown[]) => {
        await attempt(() => run(brake, args));
        brake.update();
      }),
    ),
  );
  brake.start();
  offerLauncher(brake);
  offerDemo(brake);
}

export function activate(context: vscode.ExtensionContext): Promise<void> {
  return attempt(() => start(context));
}
