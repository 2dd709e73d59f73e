import * as vscode from "vscode";
import { languageOf, speak } from "../text/l10n";
import { Brake } from "./editor/brake";
import { actOnStop, resetEverything, resetSome, showActions } from "./stops/actions";
import { Approvals } from "./approvals/commands";
import { chooseSwitches } from "./approvals/switches";
import { ChatSteering } from "./chat/steer";
import { auditHistory } from "./audit/audit";
import { pickAndConnect, pickAndDisconnect } from "./setup/connect";
import { setUpAlerts } from "./setup/alerts";
import { instructCopilot } from "./setup/copilot";
import { offerDemo, runDemo } from "./setup/demo";
import {
  disconnectEverything,
  runDoctor,
  showLog,
  editInstructions,
  openSettings,
  openWalkthrough,
} from "./setup/commands";
import { pauseBrake, resumeBrake } from "./status/pause";
import { setBudget } from "./status/budget";
import { moveSkill, pickAndRollBack, tidySkills } from "./skills/commands";
import { toggleSound } from "./timeline/sound";
import { offerLauncher } from "./setup/launcher";
import { LearningWatch } from "./skills/learning-watch";
import { Diagnostics, editBlacklist } from "./lint/diagnostics";
import { attempt } from "./editor/messages";
import { showRemedies } from "./stops/remedies";
import { startNotifying } from "./stops/notifier";
import { showStatusBar } from "./status/status-bar";
import { offerToConnect } from "./terminals/offer";
import { TerminalWatch } from "./terminals/watch";
import { mentionReport } from "./timeline/mention";
import { Timelines } from "./timeline/timelines";
import { AgentsView } from "./status/agents-view";
import { ApprovalsView } from "./approvals/approvals-view";
import { SkillsView } from "./skills/skills-view";
import { blockSkillOf, dismissAll, dismissItem, fixLessonOf, openItem } from "./inbox/commands";
import { InboxView } from "./inbox/inbox-view";
import { askAboutProject, offerProjectSettings } from "./setup/project";

let started: Brake | undefined;

async function start(context: vscode.ExtensionContext): Promise<void> {
  speak(languageOf(vscode.env.language), vscode.l10n.bundle ?? {});
  const brake = new Brake(context);
  started = brake;
  const terminals = new TerminalWatch(brake);
  const diagnostics = new Diagnostics(brake);
  const agents = new AgentsView(brake);
  const timelines = new Timelines(brake);
  const skills = new SkillsView(brake);
  const learning = new LearningWatch(brake, () => void skills.refresh());
  const pending = new ApprovalsView(brake);
  const approvals = new Approvals(brake, pending, (file) => learning.markAsUsersOwn(file));
  const commands: Record<string, (brake: Brake, args: unknown[]) => unknown> = {
    showActions,
    answer: () => actOnStop(brake, "answer"),
    neverStop: () => actOnStop(brake, "neverStop"),
    explain: () => actOnStop(brake, "explain"),
    showTimeline: (_, [target]) => timelines.showTimeline(target),
    showRemedies,
    setUpAlerts,
    showHistory: () => timelines.show(),
    // A click that comes while VS Code redraws a view arrives without its row, so these two then ask which.
    answerRow: (_, [row]) => (row ? agents.answer(row) : actOnStop(brake, "answer")),
    resetRow: (_, [row]) => (row ? agents.reset(row) : resetSome(brake)),
    showTerminal: (_, [row]) => agents.showTerminal(row),
    openInboxItem: (_, [row]) => openItem(brake, row),
    dismissInboxItem: (_, [row]) => dismissItem(brake, row),
    dismissAll,
    fixLesson: (_, [row]) => fixLessonOf(brake, row),
    blockSkill: (_, [row]) => blockSkillOf(brake, row),
    reviewFile: async () => (await import("./review/review")).reviewWithModel(brake, "file"),
    reviewAllSkills: async () => (await import("./review/review")).reviewWithModel(brake, "skills"),
    trustProject: () => askAboutProject(brake),
    openWalkthrough,
    toggleSound,
    reset: resetSome,
    resetAll: resetEverything,
    setBudget,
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
    showStatusBar(brake, () => terminals.watchedNames()),
    startNotifying(brake, (stop) => timelines.sound(stop)),
    offerToConnect(brake),
    mentionReport(brake),
    offerProjectSettings(brake),
    new InboxView(brake),
    new ChatSteering(brake),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`agentBrake.${name}`, async (...args: unknown[]) => {
        await attempt(() => run(brake, args));
        await brake.update();
      }),
    ),
  );
  void attempt(() => offerLauncher(brake));
  offerDemo(brake);
  // The command that activated us, if one did, needs the status.
  await brake.start();
}

export function activate(context: vscode.ExtensionContext): Promise<void> {
  return attempt(() => start(context));
}

/** VS Code waits a few seconds for this before it ends the process, and our threads with it. */
export async function deactivate(): Promise<void> {
  await started?.run("catchUp");
}
