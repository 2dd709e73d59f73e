// How many characters connecting adds to each model request of a real agent, with the default instructions.
import { claudeModel, startClaude } from "../test/support/claude";
import { codex } from "../test/support/codex";
import { copilot } from "../test/support/copilot";
import { dsh } from "../test/support/dsh";
import { gemini } from "../test/support/gemini";
import { hasHermes, hermesConfig, hermesModel, startHermes } from "../test/support/hermes";
import { opencode } from "../test/support/opencode";
import { Sandbox } from "../test/support/sandbox";
import { report } from "./figures";

const LIMIT = 2000;

const claude = { setUp: (sandbox) => sandbox.brake("connect", "claude"), model: claudeModel, start: startClaude };
const hermes = {
  setUp(sandbox, model) {
    sandbox.write(".hermes/config.yaml", hermesConfig(model));
    sandbox.brake("connect", "hermes");
  },
  model: hermesModel,
  start: startHermes,
};

function characters(value) {
  if (typeof value === "string") return value.length;
  return Object.values(value ?? {}).reduce((sum, part) => sum + characters(part), 0);
}

async function measure(id, agent) {
  const [sandbox, model] = [new Sandbox(), await agent.model([])];
  const secondRequest = async () => {
    model.main = ["true"];
    await agent.start(sandbox, model).done;
    return characters(model.requests.at(-1).body);
  };
  await agent.setUp(sandbox, model);
  const connected = await secondRequest();
  if (model.occurrences("Hard rules").at(-1) !== 1) throw new Error(`${id} did not get the instructions once.`);
  sandbox.brake("disconnect", id);
  report(`${id}: characters added to a request`, connected - (await secondRequest()), "", LIMIT);
  model.stop();
  sandbox.dispose();
}

async function main() {
  const agents = { claude, codex, gemini, copilot, opencode, dsh, ...(hasHermes && { hermes }) };
  for (const [id, agent] of Object.entries(agents)) await measure(id, agent);
}

void main();
