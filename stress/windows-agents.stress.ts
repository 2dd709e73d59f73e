import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { anthropic } from "../test/support/anthropic";
import { claudeLaunch } from "../test/support/claude";
import { geminiEnvironment, geminiModel, setUpGemini } from "../test/support/gemini";
import { ScriptedModel } from "../test/support/model";
import { attend, times } from "../test/support/scenario";
import { until } from "../test/support/wait";
import { hasWine, WINDOWS, Wine } from "../test/support/wine";

const PROMPT = "Make the build pass.";
const BUILD = "node build.js";
const ANSWER = "改用 ninja & 再试一次";

const AGENTS = {
  claude: {
    // Without Git Bash, this is its only shell tool.
    model: (script) => new ScriptedModel(anthropic("PowerShell"), script).start(),
    setUp() {},
    start(user, model) {
      const args = ["-p", PROMPT, "--permission-mode", "default", "--allowedTools", "PowerShell"];
      return user.start(WINDOWS.claude, args, { env: claudeLaunch(user, model).env });
    },
  },
  gemini: {
    model: geminiModel,
    setUp: setUpGemini,
    start: (user, model) =>
      user.start(WINDOWS.node, [WINDOWS.gemini, "--yolo", "-p", PROMPT], { env: geminiEnvironment(model) }),
  },
};

(hasWine ? describe : describe.skip)(
  "the real agents under Wine, with a space and Chinese in the profile's path",
  () => {
    let wine, user, model;
    before(() => (wine = new Wine()));
    after(() => wine.dispose());
    afterEach(() => {
      user.dispose();
      model.stop();
    });
    const builds = () => (existsSync(user.path("runs")) ? user.read("runs").length : 0);

    for (const [id, agent] of Object.entries(AGENTS)) {
      describe(id, () => {
        beforeEach(async () => {
          user = wine.newUser();
          user.write(
            "project/build.js",
            `require("fs").appendFileSync("../runs", "x"); console.error("error: cannot find module left-pad"); process.exit(3)`,
          );
          agent.setUp(user);
          assert.equal((await user.brake("connect", id)).status, 0);
        });

        it("is hinted at the second failure, runs nothing after the third, and its end is recorded", async () => {
          model = await agent.model(times(5, BUILD));
          const { stdout, stderr } = await agent.start(user, model).done;
          assert.equal(builds(), 3, stdout + stderr);
          assert.match(model.requests[0].text, /BRAKE SYSTEM IS ACTIVE/);
          assert.deepEqual(model.occurrences("[Agent Brake L1]"), [0, 0, 1]);
          assert.match((await user.brake("log")).stdout, /stop .*limit/);
          const [log] = readdirSync(user.path(".agent-brake/state/sessions"));
          assert.match(user.read(`.agent-brake/state/sessions/${log}`), /"type":"end"/);
        });

        it("is held while somebody attends, and gets their answer intact", async () => {
          model = await agent.model(times(3, BUILD));
          const watch = await attend(user);
          const running = agent.start(user, model);
          await until("the third build", () => builds() === 3, 600_000);
          const stop = await watch.nextStop();
          assert.equal(model.requests.length, 3);
          assert.equal((await user.brake("answer", stop.id, ANSWER)).status, 0);
          await running.done;
          assert.deepEqual(model.occurrences(ANSWER), [0, 0, 0, 1]);
        });
      });
    }
  },
);
