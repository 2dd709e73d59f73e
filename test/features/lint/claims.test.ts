import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../../support/sandbox";
import { contextOf, HookedSession, refusalOf } from "../../support/scenario";
import { skillText } from "../../support/skills";

const VIDEO = "yt-dlp https://videos.example/1";
const NOTE = "Steer clear of yt-dlp.";

describe("the life of a claim", () => {
  let box, session, memory;
  beforeEach(() => {
    box = new Sandbox();
    session = new HookedSession(box);
    memory = box.path(`.claude/projects/${box.project.replace(/[^a-z\d]/gi, "-")}/memory/MEMORY.md`);
  });
  afterEach(() => box.dispose());

  const write = (content) =>
    session.send("PreToolUse", { tool_name: "Write", tool_input: { file_path: memory, content } });
  const start = async (cwd?) => contextOf(await new HookedSession(box, `s${Math.random()}`, cwd).send("SessionStart"));
  const refuted = () => box.status().inbox.filter(({ kind }) => kind === "refuted-lesson");
  const saveAgo = (file, text, days) => {
    const then = new Date(Date.now() - days * 86_400_000);
    utimesSync(box.write(file, text), then, then);
  };
  const chat = (words) => JSON.parse(box.call(["plugin-chat"], { input: JSON.stringify({ words }) }).stdout).text;

  it("is sent back with the failure, refuted in another session, told to the next, fixed and put back", async () => {
    assert.equal(await write(NOTE), undefined);
    await session.fail(VIDEO, "ERROR: HTTP Error 403");
    assert.match(refusalOf(await write(NOTE)), /yt-dlp failed in this session with “ERROR: HTTP Error 403”/);
    assert.equal(await write(NOTE), undefined);
    box.write(memory, `- Likes tea\n- ${NOTE}\n`);
    await session.pass("ls");
    assert.doesNotMatch(await start(), /The note/);

    await new HookedSession(box, "other").pass(VIDEO);
    assert.match(box.read(".agent-brake/state/claims.json"), /"announced":true/);
    // A later note changes the file's time, and the claim is as old as it was.
    box.write(memory, `- Likes tea\n- ${NOTE}\n- Uses pnpm\n`);
    assert.match(refuted()[0].text, /Steer clear of yt-dlp.*MEMORY\.md.*yt-dlp succeeded on/);
    assert.equal(box.status().inbox.length, 1);
    assert.match(box.brake("lint", memory).stdout, /MEMORY\.md:2:3: warning: .*yt-dlp succeeded on/);
    assert.match(await start(), /^The note “Steer clear of yt-dlp” in \S+MEMORY\.md is wrong: yt-dlp succeeded/m);
    assert.doesNotMatch(await start(box.home), /The note/);

    assert.equal(box.brake("lint", "--fix", memory).status, 0);
    assert.deepEqual([box.read(memory), box.status().inbox], ["- Likes tea\n- Uses pnpm\n", []]);
    assert.doesNotMatch(await start(), /The note/);
    box.write(memory, `${box.read(memory)}- Uses vim\n`);
    assert.equal(box.brake("lint", "--undo").status, 0);
    assert.equal(box.read(memory), `- Likes tea\n- ${NOTE}\n- Uses pnpm\n- Uses vim\n`);
    assert.match(box.brake("lint", "--undo").stderr, /no fix to undo/);
  });

  it("leaves the inbox when its sentence leaves the file, though it was never refuted", async () => {
    await session.fail(VIDEO);
    for (let i = 0; i < 2; i++) await write(`Likes tea. ${NOTE}`);
    box.write(memory, `Likes coffee. ${NOTE}`);
    assert.equal(box.status().inbox[0].kind, "flagged-write");
    box.write(memory, "Likes coffee.");
    assert.deepEqual(box.status().inbox, []);
  });

  it("is sent back from a skill too, in words that no rule lists", async () => {
    const file_path = box.path(".claude/skills/video/SKILL.md");
    const save = () =>
      session.send("PreToolUse", { tool_name: "Write", tool_input: { file_path, content: skillText("video", NOTE) } });
    assert.equal(await save(), undefined);
    await session.fail(VIDEO);
    assert.match(refusalOf(await save()), /yt-dlp failed in this session/);
    box.write(file_path, skillText("video", NOTE));
    await session.pass(VIDEO);
    assert.match(await start(), /SKILL\.md is wrong/);
  });

  it("passes once the subject has worked again", async () => {
    await session.fail(VIDEO);
    await session.pass(VIDEO);
    assert.equal(await write(NOTE), undefined);
  });

  it("is refuted by a program, file or variable that is there now, and stays dismissed", async () => {
    box.env.PATH += `:${box.path("bin")}`;
    box.write(memory, "- frobnicate is absent\n- ~/data.csv does not exist\n- MAPS_KEY is not set\n- sh is broken\n");
    await start();
    assert.deepEqual(refuted(), []);
    box.write("bin/frobnicate", "#!/bin/sh\ntouch ~/ran\n", 0o755);
    box.write("data.csv", "");
    box.env.MAPS_KEY = "a-secret-value";
    const told = await start();
    assert.equal(told.match(/is wrong/g).length, 3);
    assert.equal(refuted().length, 3);
    assert.doesNotMatch(told + box.read(".agent-brake/state/claims.json"), /a-secret-value/);
    box.brake("dismiss", refuted()[0].id);
    assert.equal(refuted().length, 2);
  });

  it("is not refuted by our PATH when the agent has its own", async () => {
    await session.fail("sh build.sh", "bash: sh: command not found");
    box.write(memory, "sh is not installed.");
    box.write(".hermes/config.yaml", "terminal:\n  backend: docker\n");
    box.write(".hermes/memories/MEMORY.md", "ls is not installed.");
    assert.deepEqual(refuted(), []);
  });

  it("is not spoken of where the user has suppressed it", async () => {
    saveAgo(memory, "yt-dlp is broken. <!-- brake-disable-line -->", 9);
    await session.pass(VIDEO);
    assert.doesNotMatch(await start(), /The note/);
    assert.deepEqual(refuted(), []);
  });

  it("has the agent try again after a week, in three lines at most, and not after it has tried", async () => {
    saveAgo(memory, "- yt-dlp is broken.", 6);
    assert.doesNotMatch(await start(), /The note/);
    saveAgo(join(memory, "../tools.md"), "- aria2c is broken.", 8);
    assert.match(await start(), /“aria2c is broken” in \S+ is over a week old\. Try aria2c once/);
    await session.fail("aria2c https://a.example");
    assert.doesNotMatch(await start(), /The note/);
    saveAgo(join(memory, "../more.md"), [1, 2, 3, 4, 5].map((n) => `- tool${n} is broken.\n`).join(""), 8);
    assert.equal((await start()).match(/The note/g).length, 3);
  });

  it("is rewritten from Hermes' chat, and its remedy kept", async () => {
    const text = "Likes tea\n§\nyt-dlp is broken, so fetch videos with `curl -L`.";
    saveAgo(".hermes/memories/MEMORY.md", text, 1);
    await session.pass(VIDEO);
    assert.doesNotMatch(await start(), /The note/);
    assert.match(chat(""), /has proved wrong[^]*\/brake fix/);
    assert.match(chat("fix"), /Rewrote/);
    assert.equal(
      box.read(".hermes/memories/MEMORY.md"),
      "Likes tea\n§\nIf yt-dlp is broken, fetch videos with `curl -L`.",
    );
    assert.deepEqual(refuted(), []);
    chat("undo");
    assert.equal(box.read(".hermes/memories/MEMORY.md"), text);
    assert.equal(refuted().length, 1);
  });

  it("is fixed in a skill of the user's only when they name it", () => {
    const skill = box.write(".claude/skills/video/SKILL.md", skillText("video", "Steps.\n\nyt-dlp is broken."));
    assert.match(box.brake("lint", "--fix", "--homes").stderr, /To fix it, name that file/);
    assert.match(box.read(skill), /broken/);
    box.brake("lint", "--fix", skill);
    assert.equal(box.read(skill), skillText("video", "Steps."));
  });
});
