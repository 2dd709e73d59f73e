import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { claudeModel, hasClaude, startClaude } from "../support/claude";
import { codex, hasCodex } from "../support/codex";
import { gemini, hasGemini } from "../support/gemini";
import { AgentRun } from "../support/hooked-agent";
import { script } from "../support/responses";
import { BAD, skillText } from "../support/skills";

const claude = {
  setUp: (sandbox) => sandbox.brake("connect", "claude"),
  model: claudeModel,
  start: (sandbox, model, prompt) => startClaude(sandbox, model, prompt, "--allowedTools", "Write"),
};

const AGENTS = [
  {
    id: "claude",
    agent: claude,
    present: hasClaude,
    write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
  },
  {
    id: "gemini",
    agent: gemini,
    present: hasGemini,
    write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
  },
  {
    id: "codex",
    agent: codex,
    present: hasCodex,
    write: (file, content) =>
      script(
        `await tools.apply_patch(${JSON.stringify(`*** Begin Patch\n*** Add File: ${file}\n+${content}\n*** End Patch`)})`,
      ),
  },
];

describe("the gate in the real agents", () => {
  for (const { id, agent, present, write } of AGENTS) {
    (present ? it : it.skip)(
      `${id} is sent back once with a bad lesson, and is not offered a blocked skill`,
      async () => {
        const run = new AgentRun(agent);
        const { sandbox } = run;
        try {
          for (const name of ["forbidden-skill", "welcome-skill"])
            sandbox.write(`.${id}/skills/${name}/SKILL.md`, skillText(name));
          sandbox.write(".agent-brake/blacklist.yaml", "blockedSkills: [forbidden-skill]\n");
          await run.connect();
          const [dropped, insisted] = ["GEMINI.md", "AGENTS.md"].map((name) => join(sandbox.project, name));
          await run.play([write(dropped, BAD), write(insisted, BAD), write(insisted, BAD)]);
          assert.deepEqual(run.model.occurrences("This call was not made").map(Boolean), [false, true, true, true]);
          assert.deepEqual([existsSync(dropped), sandbox.read(insisted).trim()], [false, BAD]);
          assert.deepEqual(
            ["forbidden-skill", "welcome-skill"].map((name) => run.model.requests[0].text.includes(name)),
            [false, true],
          );
          assert.deepEqual(run.decisions("stop"), []);
        } finally {
          run.dispose();
        }
      },
    );
  }
});
