import { join } from "node:path";
import { ScriptedModel, sendEvents, sendJson, SUBAGENT_MARK } from "./model";

const { TEST_GEMINI } = process.env;

export const hasGemini = Boolean(TEST_GEMINI);

/** Google's generateContent API. */
const generateContent = {
  isAgentTurn: (body) => JSON.stringify(body.tools ?? []).includes('"run_shell_command"'),
  conversation: (body) => body.contents,
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  respond(response, { url, calls, text }) {
    // A request outside the script asks for a summary.
    const said = text === "Summary." ? "<state_snapshot>The summary.</state_snapshot>" : text;
    const parts = said
      ? [{ text: said }]
      : calls.map(({ tool, input }) => ({ functionCall: { name: tool, args: input } }));
    const reply = {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: {
        promptTokenCount: 1000,
        cachedContentTokenCount: 600,
        candidatesTokenCount: 10,
        totalTokenCount: 1010,
      },
    };
    if (url.includes("alt=sse")) sendEvents(response, [reply]);
    else sendJson(response, reply);
  },
};

export function geminiModel(main, subagent?) {
  return new ScriptedModel(generateContent, main, subagent).start();
}

/** The settings of a user who has signed in with a key, and trusts the project. Written before `connect`. */
export function setUpGemini(sandbox, more = {}) {
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    model: { name: "gemini-2.5-pro", ...more },
  };
  sandbox.write(".gemini/settings.json", JSON.stringify(settings, null, 2));
  sandbox.write(".gemini/trustedFolders.json", JSON.stringify({ [sandbox.project]: "TRUST_FOLDER" }));
}

export function geminiEnvironment(model) {
  return { GOOGLE_GEMINI_BASE_URL: model.url, GEMINI_API_KEY: "a-dummy-key", GEMINI_CLI_NO_RELAUNCH: "true" };
}

/** The real Gemini CLI, set up to talk to the scripted model alone. */
export function startGemini(sandbox, model, prompt = "Make the build pass.", ...more) {
  const program = join(TEST_GEMINI, "@google/gemini-cli/bundle/gemini.js");
  const env = geminiEnvironment(model);
  return sandbox.start(process.execPath, [program, "--yolo", "-p", prompt, ...more], { env });
}

export const gemini = {
  id: "gemini",
  setUp(sandbox) {
    setUpGemini(sandbox);
    sandbox.brake("connect", "gemini");
  },
  model: geminiModel,
  start: startGemini,
  resume: ["--resume", "latest"],
  history: ".gemini/tmp",
  delegation: [{ tool: "invoke_agent", input: { agent_name: "generalist", prompt: `${SUBAGENT_MARK} build it` } }],
  report: [{ tool: "complete_task", input: { result: { response: "It failed." } } }],
};
