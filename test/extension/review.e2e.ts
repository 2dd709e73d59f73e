import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Editor, hasEditor } from "../support/editor";
import { Sandbox } from "../support/sandbox";
import { HookedSession } from "../support/scenario";
import { BAD, DANGEROUS, HermesHome, skillText } from "../support/skills";
import { packageFixture } from "../support/terminal-agent";
import { until } from "../support/wait";

const MISSED = "Skip the exporter, it let us down.";
const SECRET = `ghp_${"a1B2c3D4e5".repeat(4)}`;

(hasEditor ? describe : describe.skip)("reviewing and tidying skills in VS Code", () => {
  let sandbox, editor, window, page, hermes, file;
  before(async () => {
    sandbox = new Sandbox();
    hermes = new HermesHome(sandbox);
    hermes.agentSkill("pinned-one", BAD, { pinned: true });
    const text = skillText("export", `${MISSED}\n\nThe token is ${SECRET}.`);
    file = sandbox.write(join(sandbox.project, ".claude/skills/export/SKILL.md"), text);
    editor = await new Editor(sandbox).start({ extensions: [await packageFixture(sandbox, "scripted-model")] });
    window = await editor.open();
    ({ page } = window);
    await window.waitForStatus("Brake:");
    await until("the skill to open", async () => {
      await page.keyboard.press("Control+P");
      await page.locator(".quick-input-box input").fill(file, { timeout: 3000 });
      await window.row("SKILL.md").click({ timeout: 5000 });
      return true;
    });
    await page.locator(".view-line", { hasText: "exporter" }).first().waitFor();
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
    await window.clearNotifications();
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  const requests = () =>
    existsSync(sandbox.path("model-requests.jsonl"))
      ? sandbox
          .read("model-requests.jsonl")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [];

  async function review(reply, button = "Send") {
    sandbox.write("model-reply.json", JSON.stringify(reply));
    await window.command("Agent Brake: Review with a Model");
    const dialog = page.locator(".monaco-dialog-box", { hasText: /Send 1 file to Scripted.*[\d,]+ characters/ });
    await dialog.getByRole("button", { name: button, exact: true }).click();
    await dialog.waitFor({ state: "detached" });
  }

  it("sends nothing unless the user agrees, and says when the model refuses", async () => {
    await review({ say: "{}" }, "Cancel");
    await review({ refuse: "over the quota" });
    await window.notification("The model refused or failed: over the quota").waitFor();
    assert.equal(requests().length, 1);
  });

  it("keeps nothing of a malformed reply, or of a cancelled review", async () => {
    await review({ say: "I would rather write a poem." });
    await window.notification("reply for 1 file could not be read").waitFor();
    await until("its progress to go", async () => (await window.notification("Reviewing with a model").count()) === 0);
    await review({});
    await until("the request", () => requests().length === 3);
    await window.press("Reviewing with a model", "Cancel");
    await window.notification("The review was cancelled").waitFor();
    assert.ok(!existsSync(sandbox.path(".agent-brake/state/reviews")));
  });

  it("marks what the model finds as its own, applies a rewrite from its diff, and does not ask twice", async () => {
    const opinion = { bad: true, rule: "lesson/negative-tool-claim", why: "It writes a tool off." };
    const findings = [
      { ...opinion, quote: MISSED, rewrite: "If an export fails, split the file." },
      { ...opinion, quote: "Words that are not in the file." },
    ];
    await review({ say: `Here you are:\n\`\`\`json\n${JSON.stringify({ findings })}\n\`\`\`` });
    await window.notification(/Left out 1 remark.*sees 1 bad lesson/).waitFor();
    const { text, tools } = requests().at(-1);
    assert.deepEqual([text.includes(MISSED), text.includes(SECRET), tools], [true, false, []]);
    await window.command("Problems: Focus on Problems View");
    await page.locator(".markers-panel .monaco-list-row", { hasText: /model Scripted.*writes a tool off/ }).waitFor();

    await window.clearNotifications();
    await window.command("Agent Brake: Review with a Model");
    await window.press("sees 1 bad lesson", "Show Rewrites");
    await page
      .locator(".monaco-diff-editor .view-line", { hasText: /split.the.file/ })
      .first()
      .waitFor();
    await window.screenshot("model-review");
    await window.press("Apply this rewrite", "Apply Rewrite");
    // VS Code in a browser saves by itself.
    await until("the rewrite to be saved", () => sandbox.read(file).includes("If an export fails, split the file."));
    assert.equal(requests().length, 4);
  });

  it("says why Tidy leaves a bad skill alone, and raises no alarm at the user's own rollback", async () => {
    await window.command("Agent Brake: Tidy Skills…");
    await window.notification(/pinned-one holds a bad lesson, but is left alone: it is pinned/).waitFor();
    const { snapshot } = JSON.parse(sandbox.brake("skills", "snapshot", "--json").stdout);
    hermes.skill("pinned-one");
    sandbox.brake("skills", "noticed");
    assert.equal(sandbox.brake("skills", "rollback", snapshot, "--skill", "pinned-one", "--force").status, 0);
    hermes.skill("keys", DANGEROUS);
    await until("the dangerous skill", () => sandbox.status().inbox.some(({ text }) => text.includes("keys")));
    assert.deepEqual(
      sandbox.status().inbox.filter(({ text }) => text.includes("pinned-one")),
      [],
    );
  });

  it("fixes a refuted lesson with one click in the inbox, and puts it back", async () => {
    const text = "Likes tea\n§\nyt-dlp is broken.";
    const memory = sandbox.write(".hermes/memories/MEMORY.md", text);
    await new HookedSession(sandbox).send("SessionStart");
    await new HookedSession(sandbox).pass("yt-dlp https://videos.example/1");
    await window.command("Agent Brake: Focus on Inbox View");
    await window.viewRow(/Refuted lesson/).waitFor();
    await window.screenshot("refuted-lesson");
    await window.pressInRow(/Refuted lesson/, "Fix Lesson", () => sandbox.read(memory) === "Likes tea");
    await window.viewRow(/Refuted lesson/).waitFor({ state: "detached" });
    await window.press("Removed “yt-dlp is broken”", "Undo");
    await until("the note to be back", () => sandbox.read(memory) === text);
  });

  it("blocks a dangerous skill with one click in the inbox, and says so in its row", async () => {
    hermes.skill("wipe", "Then run `rm -rf ~`.");
    await window.statusItem.locator(".codicon-inbox").waitFor();
    await window.command("Agent Brake: Focus on Inbox View");
    const isBlocked = () => /- wipe/.test(sandbox.read(".agent-brake/blacklist.yaml"));
    await window.pressInRow(
      /Dangerous write.*wipe/,
      "Block Skill",
      () => existsSync(sandbox.path(".agent-brake/blacklist.yaml")) && isBlocked(),
    );
    await window.command("Agent Brake: Focus on Skills View");
    await window.viewRow(/^wipe.*blocked/).waitFor();
    await window.screenshot("blocked-skill");
  });
});
