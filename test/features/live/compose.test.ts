import assert from "node:assert/strict";
import { compose, reachesModel } from "../../../src/features/live/compose";

const stop = { forModel: "Stop.", forPerson: "Stopped." };
const notice = stop.forPerson;
const hint = { texts: ["Hint."] };
const answer = { texts: ["Answer."], hasAnswer: true };
const reaching = { can: { reachModel: true } };

describe("the reply", () => {
  const TABLE = [
    ["is empty with nothing to say", reaching, {}, {}],
    ["carries texts", reaching, { texts: ["One.", "Two."] }, { context: "One.\n\nTwo." }],
    ["puts texts in a refusal's reason", { can: {} }, { objection: "No.", ...hint }, { refuse: "No.\n\nHint." }],
    ["lets a call run with an answer", reaching, answer, { context: "Answer." }],
    [
      "refuses a call chosen before the answer",
      { ...reaching, chosenBeforeAnswer: true },
      answer,
      { refuse: "Answer." },
    ],
    ["lets such a call run with a hint", { ...reaching, chosenBeforeAnswer: true }, hint, { context: "Hint." }],
    ["ends the turn at a stop", { can: { endTurn: true } }, { stop }, { endTurn: "Stop.", notice }],
    ["refuses the call at a stop", { can: { refuse: true } }, { stop }, { refuse: "Stop.", notice }],
    [
      "ends the turn even if the call is refused for another reason",
      { can: { endTurn: true, refuse: true } },
      { stop, objection: "No." },
      { endTurn: "Stop.", refuse: "No.\n\nStop.", notice },
    ],
    ["tells the model where it can only hold", { can: { hold: true } }, { stop }, { context: "Stop.", notice }],
    ["leaves a stop to an event that can act", reaching, { stop, ...hint }, { context: "Hint." }],
    ["tells the person why a session has ended", { can: {} }, { farewell: "Why." }, { notice: "Why." }],
  ];
  for (const [name, event, situation, reply] of TABLE)
    it(name, () => assert.deepEqual(compose(event, { texts: [], hasAnswer: false, ...situation }), reply));
});

describe("text for the model", () => {
  const TABLE = [
    ["arrives where the event reaches the model", reaching, {}, true],
    ["does not arrive elsewhere", { can: { hold: true } }, {}, false],
    ["arrives in any refusal", { can: {} }, { objection: "No." }, true],
    ["does not go to a review in the background", { can: {}, background: true }, { objection: "No." }, false],
    ["gives way to a stop", { can: { reachModel: true, endTurn: true } }, { stop }, false],
    ["arrives during a stop that the event leaves alone", reaching, { stop }, true],
  ];
  for (const [name, event, situation, arrives] of TABLE)
    it(name, () => assert.equal(reachesModel(event, situation), arrives));
});
