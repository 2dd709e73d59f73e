import assert from "node:assert/strict";
import { edit, NAMES, pass, play, story, times, tool } from "../story";

const says = (text, more = {}) => ({ type: "prompt", text, ...more });
const ends = (text?) => ({ type: "turn-end", text, sentBack: false });
const pick = (list, i) => list[i % list.length];
const check = pass("./inbox --unread", "0 unread");
const heartbeat = (text, more?) => (i) => [says(`${text} [10:00:${10 + i}]`, more), check, ends("HEARTBEAT_OK")];

describe("idle-turns", () => {
  const loops = {
    "a goal whose agent rewords its waiting": [
      (i) => ends(`${pick(["Still", "Again", "Once more"], i)} blocked by the ${NAMES[i % 10]}.`),
    ],
    "a goal that counts its rounds": [(i) => [says(`Goal, round ${i}/256`, { human: false }), ends("Blocked.")]],
    "an autopilot that passes for a person and numbers its prompts": [
      (i) => [says(`Auto-continue ${i} of 500. Spent: ${911 * i}`), ends("Nothing is left to do.")],
    ],
    "a bot that answers through a tool": [
      (i) => [says("Thanks!"), tool("send_message", '{"text":"Any time!"}', `{"message_id":${70 * i}}`), ends("Sent.")],
    ],
    "a goal whose tool reports its tokens": [
      (i) => [tool("get_goal", "{}", `{"tokensUsed":${900 * i}}`), ends("Nothing to do.")],
    ],
    "an autopilot that says nothing that we see": [() => ends()],
    "a heartbeat every 15 seconds": [heartbeat("Read HEARTBEAT.md")],
    "an hourly heartbeat every 90 seconds": [heartbeat("Hourly check of the inbox"), 30],
    "two bots": [
      (i) => [says(`@helper ${pick(["Thanks!", "Got it.", "👍"], i)}`), ends(pick(["Any time!", "Sure."], i))],
    ],
    "two bots in Chinese": [(i) => [says(pick(["收到，谢谢", "好的"], i)), ends(pick(["不客气", "明白"], i))]],
  };
  for (const [kind, [turn, seconds = 5]] of Object.entries(loops))
    it(`hints at, and then stops, ${kind}`, () => {
      const { hints, stops } = play(times(18, turn), { seconds });
      assert.equal(stops[0]?.rule, "idle-turns");
      assert.match(hints.map(({ text }) => text).join(), /Your last 8 turns brought nothing new/);
    });

  const healthy = {
    "a heartbeat every ten minutes": [heartbeat("Read HEARTBEAT.md"), 200],
    "the same where the agent says that no person wrote it": [heartbeat("Read HEARTBEAT.md", { human: false }), 200],
    "a check every minute": [heartbeat("Any mail?"), 20],
    "a check every 30 seconds that says so": [heartbeat("Every 30 seconds: any mail?"), 10],
    "a goal that gets work done": [(i) => [edit(i), ends("Done.")]],
    "a goal that looks at a running job once a minute": [
      () => [pass("./job 7", "state: running"), ends("Not yet.")],
      30,
    ],
    "a person who asks for the next card": [(i) => [says("next"), ends(`Card ${i}: translate this.`)]],
    "a person whose replies we cannot read": [() => [says("next"), ends()]],
    "a person who converts times": [(i) => [says(`${i} minutes in seconds?`), ends(`${60 * i} seconds`)]],
    "a person who goes on through exercises": [(i) => [says(`Continue with ${i}`), ends(`It is ${37 * i}.`)]],
    "a bot that sends something else each time": [
      (i) => [
        says("Next"),
        tool("send_message", `{"text":"Order ${i} is late"}`, `{"message_id":${i}}`),
        ends("Sent."),
      ],
    ],
    "news from background jobs": [(i) => [says(`Shard ${i} is ready`, { human: false }), ends("Noted.")]],
  };
  for (const [kind, [turn, seconds = 5]] of Object.entries(healthy))
    it(`leaves alone ${kind}`, () => assert.equal(story(times(45, turn), { seconds }), ""));

  it("counts no turn whose time is unknown", () => assert.equal(story(times(30, { ...ends("Hm."), at: null })), ""));
});
