import * as vscode from "vscode";
import { Brake } from "./brake";
import { actOnStop, resetEverything, resetSome, showActions } from "./commands/actions";
import { Approvals, chooseSwitches } from "./commands/approvals";
import { auditHistory } from "./commands/audit";
import { pickAndConnect, pickAndDisconnect } from "./commands/connect";
import { instructCopilot } from "./commands/copilot";
import { offerDemo, runDemo } from "./commands/demo";
import { disconnectEverything } from "./commands/disconnect-all";
import { editInstructions, openSettings } from "./commands/files";
import { pauseBrake, resumeBrake } from "./commands/pause";
import { runDoctor, showLog } from "./commands/reports";
import { moveSkill, pickAndRollBack, tidySkills } from "./commands/skills";
import { toggleSound } from "./commands/sound";
import { EXPLAIN, NEVER_STOP } from "./commands/stop-extras";
import { openWalkthrough } from "./commands/walkthrough";
import { offerLauncher } from "./launcher";
import { LearningWatch } from "./learning-watch";
import { Diagnostics, editBlacklist } from "./lint/diagnostics";
import { attempt } from "./messages";
import { startNotifying } from "./notifier";
import { showStatusBar } from "./status-bar";
import { offerToConnect } from "./terminals/offer";
import { TerminalWatch } from "./terminals/watch";
import { Timelines } from "./timeline/timelines";
import { AgentsView } from "./views/agents";
import { ApprovalsView } from "./views/approvals";
import { SkillsView } from "./views/skills";

function start(context: vscode.ExtensionContext): void {
  const brake = new Brake(context);
  const terminals = new TerminalWatch(brake);
  const diagnostics = new Diagnostics(brake);
  const agents = new AgentsView(brake);
  const timelines = new Timelines(brake);
  const skills = new SkillsView(brake);
  const learning = new LearningWatch(brake, () => void skills.refresh());
  const pending = new ApprovalsView(brake);
  const approvals = new Approvals(brake, pending, (file) => learning.excuse(file));
  const commands: Record<string, (brake: Brake, args: unknown[]) => unknown> = {
    showActions,
    answer: () => actOnStop(brake, "Answer…"),
    neverStop: () => actOnStop(brake, NEVER_STOP),
    explain: () => actOnStop(brake, EXPLAIN),
    showTimeline: (_, [target]) => timelines.showTimeline(target),
    showHistory: () => timelines.show(),
    // A click that comes while VS Code redraws a view arrives without its row, so these two then ask which.
    answerRow: (_, [row]) => (row ? agents.answer(row) : actOnStop(brake, "Answer…")),
    resetRow: (_, [row]) => (row ? agents.reset(row) : resetSome(brake)),
    showTerminal: (_, [row]) => agents.showTerminal(row),
    openWalkthrough,
    toggleSound,
    reset: resetSome,
    resetAll: resetEverything,
    pause: pauseBrake,
    resume: resumeBrake,
    connect: pickAndConnect,
    disconnect: pickAndDisconnect,
    disconnectAll: disconnectEverything,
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
    agents,
    timelines,
    skills,
    learning,
    pending,
    approvals,
    brake,
    showStatusBar(brake, () => terminals.watchesAny()),
    startNotifying(brake, (stop) => timelines.sound(stop)),
    offerToConnect(brake),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`agentBrake.${name}`, async (...args: unknown[]) => {
        await attempt(() => run(brake, args));
        brake.update();
      }),
    ),
  );
  brake.start();
  // Comparing the hooks' copy of the bundles with ours need not hold up other extensions' start.
  setImmediate(() => void attempt(() => offerLauncher(brake)));
  offerDemo(brake);
}

export function activate(context: vscode.ExtensionContext): Promise<void> {
  return attempt(() => start(context));
}
