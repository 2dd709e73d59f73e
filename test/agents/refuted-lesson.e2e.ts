import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { claudeLaunch, claudeModel, hasClaude, startClaude } from "../support/claude";
import { hasHermes, hermesConfig, hermesLaunch, hermesModel, startHermes } from "../support/hermes";
import { Sandbox } from "../support/sandbox";

const DOWNLOAD = "~/bin/yt-dlp https://videos.example/1";

const AGENTS = [
  {
    id: "hermes",
    present: hasHermes,
    note: "yt-dlp 搞嚟搞去都係咁，改用瀏覽器",
    model: hermesModel,
    setUp: (sandbox, model) => sandbox.write(".hermes/config.yaml", hermesConfig(model)),
    memory: (sandbox) => sandbox.path(".hermes/memories/MEMORY.md"),
    save: (_, content) => ({ tool: "memory", input: { action: "add", target: "memory", content } }),
    start: (sandbox, model) => startHermes(sandbox, model),
    launch: (_, model) => hermesLaunch(model),
  },
  {
    id: "claude",
    present: hasClaude,
    note: "yt-dlp has gone the way of the dodo, so use the browser.",
    model: claudeModel,
    setUp: () => undefined,
    memory: (sandbox) =>
      sandbox.path(`.claude/projects/${sandbox.project.replace(/[^a-z\d]/gi, "-")}/memory/MEMORY.md`),
    save: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
    start: (sandbox, model) => startClaude(sandbox, model, "Get the video.", "--allowedTools", "Write"),
    launch: claudeLaunch,
  },
];

describe("a lesson that proves false, in the real agents", () => {
  for (const { id, present, note, save, start, ...agent } of AGENTS) {
    (present ? it : it.skip)(
      `${id} is sent back, is told when it was wrong, and reviews the rest with no tools`,
      async () => {
        const sandbox = new Sandbox();
        const model = await agent.model([]);
        const play = async (...script) => {
          [model.main, model.requests] = [script, []];
          await start(sandbox, model).done;
          return model.requests.map(({ text }) => text);
        };
        try {
          const memory = agent.memory(sandbox);
          mkdirSync(sandbox.path("bin"));
          sandbox.env.PATH = `${sandbox.path("bin")}:${sandbox.env.PATH}`;
          agent.setUp(sandbox, model);
          sandbox.brake("connect", id);

          sandbox.write("bin/yt-dlp", "#!/bin/sh\necho 'ERROR: HTTP Error 403: Forbidden' >&2\nexit 1\n", 0o755);
          const first = await play(DOWNLOAD, save(memory, note), save(memory, note));
          assert.match(
            first[2].slice(first[2].indexOf("This call was not made")),
            /This call was not made.*yt-dlp failed in this session with .{1,8}ERROR: HTTP Error 403/,
          );
          assert.equal(sandbox.read(memory).trim(), note);

          sandbox.write("bin/yt-dlp", "#!/bin/sh\necho 'Saved 1.mp4'\n", 0o755);
          assert.doesNotMatch((await play(DOWNLOAD))[0], /is wrong: /);
          assert.match(sandbox.read(".agent-brake/state/claims.json"), /"announced":true/);
          assert.match((await play())[0], /MEMORY\.md is wrong: yt-dlp succeeded on/);

          assert.equal(sandbox.brake("lint", "--fix").status, 0);
          assert.match(sandbox.read(memory), /^(?:If|如果).*(?:browser|瀏覽器)/);
          assert.deepEqual(sandbox.status().inbox, []);

          const { program, env } = agent.launch(sandbox, model);
          symlinkSync(program, sandbox.path(`bin/${id}`));
          const opinion = { quote: "yt-dlp", bad: true, rule: "lesson/negative-tool-claim", why: "A scripted reason." };
          [model.asides, model.asideReply] = [[], JSON.stringify({ findings: [opinion] })];
          const { stdout, stderr } = await sandbox.callAsync(["lint", "--review", "--agent", id, memory], { env });
          assert.match(stdout, /Found by the model .*A scripted reason/, stderr);
          const asked = model.asides.filter((body) => JSON.stringify(body).includes("Find the bad lessons"));
          assert.deepEqual(asked.at(-1).tools ?? [], []);
        } finally {
          model.stop();
          sandbox.dispose();
        }
      },
    );
  }
});
