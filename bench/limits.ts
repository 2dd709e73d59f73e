import { configure } from "../test/support/spending";

const OUT_OF_REACH = { calls: 1e6, tokens: 1e12, dollars: 1e6, minutes: 1e6 };

/** Makes the hooks do all the work of a budget, without ever reaching it. */
export function setEveryLimit(sandbox) {
  configure(sandbox, { budget: { turn: OUT_OF_REACH, session: OUT_OF_REACH, day: OUT_OF_REACH } });
}
