import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { Moment, Reply } from "../../agents/adapter";
import type { Call } from "../../brake/call";
import type { Home } from "../../store/settings/home";
import { pausedUntil } from "../../store/sessions/pause";
import { agentProcess } from "../../system/processes/processes";
import { UserError } from "../../system/user-error";
import { t } from "../../text/l10n";
import { openSession } from "./effects";
import { handle } from "./pipeline";

/** Slow enough to watch the status bar climb. */
const STEP_MS = 2000;
const MAX_ATTEMPTS = 10;
const FAILING = "require('left-pad-9000')";
const WORKING = "console.log('7'.padStart(3, '0'))";

/** Really runs the script, with the runtime that we run on. */
function run(script: string): Call {
  const { status, stdout, stderr } = spawnSync(process.execPath, ["-e", script], { encoding: "utf8" });
  const input = `node -e "${script}"`;
  const outcome = { ok: status === 0, exitCode: status ?? undefined, output: stdout + stderr };
  return { tool: "shell", name: "shell", input, ...outcome, at: Date.now() };
}

/** A scripted agent, which repeats a failing command until the real engine stops it. */
export async function runDemo(home: Home, session: string, cwd: string, say: (line: string) => void): Promise<void> {
  if (!home.config.enabled)
    throw new UserError(t('the demo needs "enabled": true in {file}', { file: home.configFile }));
  if (pausedUntil(home) !== undefined) throw new UserError(t("the brake is paused; run brake resume first"));
  const origin = { agent: "demo", session, cwd, process: agentProcess(process.pid) };
  const tell = (moment: Moment): Promise<Reply> =>
    handle(
      home,
      { ...moment, origin, can: { hold: true, endTurn: true, reachModel: true } },
      () => import("../gate/main"),
    );
  const attempt = async (script: string): Promise<Reply> => {
    await sleep(STEP_MS);
    const call = run(script);
    const lines = call.output?.trim().split("\n") ?? [];
    say(`\nagent$ ${call.input}\n${lines.find((line) => line.startsWith("Error")) ?? lines.join("\n")}`);
    const reply = await tell({ type: "batch", calls: [call] });
    if (reply.context ?? reply.endTurn) say(`\n${t("The model receives:")}\n${reply.context ?? reply.endTurn ?? ""}`);
    return reply;
  };

  say(t("A scripted agent is asked to pad a number. It keeps trying a module that does not exist."));
  await tell({ type: "prompt", text: "Pad the number with zeros", human: true });
  let reply: Reply = {};
  const log = openSession(home, origin);
  const wasStopped = (): boolean => {
    log.refresh();
    return Boolean(reply.endTurn) || log.session.closed.some(({ how }) => how === "answer" || how === "continue");
  };
  for (let attempts = 0; attempts < MAX_ATTEMPTS && !wasStopped(); attempts++) reply = await attempt(FAILING);
  if (!reply.endTurn) await attempt(WORKING);
  await tell({ type: "end" });
  const ending = reply.endTurn
    ? t("The agent's turn has ended. Now connect a real one.")
    : t("The agent went on, and finished. Now connect a real one.");
  say(`\n${ending}`);
}
